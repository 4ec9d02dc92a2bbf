import { app } from 'electron'
import type { Home } from '../../storage/home'

const SWITCHES = [
  // Without it, a click right after a load is dropped.
  'allow-pre-commit-input',
  'disable-background-timer-throttling',
  'disable-backgrounding-occluded-windows',
  'disable-renderer-backgrounding',
  // It drops a tab's 201st link or form in ten seconds without a word. page/navigation-pace.ts takes its place.
  'disable-ipc-flooding-protection',
  // Local storage is written a second after it changes, and not after five and more.
  'enable-aggressive-domstorage-flushing',
]

// Pages' own tools. Older Chromium lends them through its testing object, and newer through DevTools.
const ENABLED_FEATURES = ['WebMCP', 'WebMCPTesting', 'DevToolsWebMCPSupport']

const DISABLED_FEATURES = [
  // Windows would stop drawing the window that holds the background tabs.
  'CalculateNativeWinOcclusion',
  // It holds back a page's timers until the next frame after each input.
  'DeferRendererTasksAfterInput',
  // It builds a new frame and compositor for each document of the same site.
  'RenderDocument',
]

/** Call it before the app is ready. */
export function configureChromium(home: Home): void {
  app.setPath('userData', home.chromium)
  app.setPath('sessionData', home.chromium)
  for (const name of SWITCHES) app.commandLine.appendSwitch(name)
  const features = { 'enable-features': ENABLED_FEATURES, 'disable-features': DISABLED_FEATURES }
  for (const [name, ours] of Object.entries(features))
    app.commandLine.appendSwitch(name, [app.commandLine.getSwitchValue(name), ...ours].filter(Boolean).join())
  // Electron would write its advice for app makers into each page's console.
  process.env.ELECTRON_DISABLE_SECURITY_WARNINGS = 'true'
  // Sites refuse browsers that they don't know.
  const chrome = `Chrome/${process.versions.chrome.split('.')[0]}.0.0.0`
  app.userAgentFallback = app.userAgentFallback.replace(/(?<=like Gecko\) ).*(?= Safari)/, chrome)
  app.on('session-created', (session) => {
    session.setSpellCheckerEnabled(false)
    session.setSpellCheckerLanguages([])
  })
  // Electron would send the first one to any site that asks a page, and from version 44 one that asks the app.
  app.on('select-client-certificate', (event, _contents, _url, _list, answer) => {
    event.preventDefault()
    answer()
  })
}
