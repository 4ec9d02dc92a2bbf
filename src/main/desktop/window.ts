import { join } from 'node:path'
import { app, BrowserWindow, nativeTheme, screen } from 'electron'
import type { Box } from '../../shared/geometry'
import type { StoredSettings } from '../storage/settings.electron'

const USUAL_SIZE = { width: 1440, height: 900 }
const BACKGROUND = { light: '#ffffff', dark: '#18191c' }

/** A file that ships with the app. */
export const appFile = (path: string): string => join(app.getAppPath(), path)

/** Where it last was, as far as that is still on a screen. */
function boundsFrom(saved: Box | undefined): Box {
  const area = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea
  const width = Math.min((saved ?? USUAL_SIZE).width, area.width)
  const height = Math.min((saved ?? USUAL_SIZE).height, area.height)
  const fit = (start: number, room: number, wanted = start + room / 2): number =>
    Math.round(Math.min(Math.max(wanted, start), start + room))
  return { x: fit(area.x, area.width - width, saved?.x), y: fit(area.y, area.height - height, saved?.y), width, height }
}

/** The app's window, which can show nothing but its own page. */
export function createWindow({ window: saved, theme }: StoredSettings): BrowserWindow {
  const isDark = theme === 'system' ? nativeTheme.shouldUseDarkColors : theme === 'dark'
  const window = new BrowserWindow({
    ...boundsFrom(saved),
    show: false,
    minWidth: 960,
    minHeight: 600,
    title: app.name,
    icon: appFile('resources/icon.png'),
    backgroundColor: BACKGROUND[isDark ? 'dark' : 'light'],
    autoHideMenuBar: true,
    webPreferences: { preload: appFile('out/preload/window.cjs'), partition: 'window', spellcheck: false },
  })
  if (saved?.maximized) window.maximize()
  const { webContents } = window
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write' || permission === 'fullscreen'),
  )
  // The main process holds the state, so a fresh page loses nothing but an unsent form.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') webContents.reload()
  })
  return window
}
