import { type Browser, chromium } from 'playwright-core'
import { bracketedRef, CHROMIUM_SWITCHES, peerEnvironment } from './peer.ts'
import { type Driver, JPEG_QUALITY, PATIENCE_MS, type Setting, VIEWPORT } from './tool.ts'

export async function launchChromium(setting: Setting): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: setting.chromium,
    args: CHROMIUM_SWITCHES,
    env: peerEnvironment(setting),
    handleSIGINT: false,
    handleSIGTERM: false,
  })
  setting.onStop(() => browser.close())
  return browser
}

export async function playwright(setting: Setting): Promise<Driver> {
  const browser = await launchChromium(setting)
  const page = await browser.newPage({ viewport: VIEWPORT })
  page.setDefaultTimeout(PATIENCE_MS)
  const element = (ref: string) => page.locator(`aria-ref=${ref}`)
  return {
    refOn: bracketedRef,
    open: (url) => page.goto(url),
    snapshot: () => page.ariaSnapshot({ mode: 'ai' }),
    click: (ref) => element(ref).click(),
    fill: (ref, text) => element(ref).fill(text),
    check: (ref) => element(ref).check(),
    picture: () => page.screenshot({ type: 'jpeg', quality: JPEG_QUALITY }),
  }
}
