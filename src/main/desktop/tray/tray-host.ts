import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const PATIENCE_MS = 1000
const WATCHER = 'org.kde.StatusNotifierWatcher'
const QUESTION = [
  '--session',
  '--print-reply=literal',
  `--dest=${WATCHER}`,
  '/StatusNotifierWatcher',
  'org.freedesktop.DBus.Properties.Get',
  `string:${WATCHER}`,
  'string:IsStatusNotifierHostRegistered',
]

/** Whether the desktop is known to show tray icons. Electron doesn't say, and GNOME as it ships shows none. */
export async function hasTrayHost(): Promise<boolean> {
  if (process.platform !== 'linux') return true
  const reply = await promisify(execFile)('dbus-send', QUESTION, { timeout: PATIENCE_MS }).catch(() => undefined)
  return reply?.stdout.includes('true') ?? false
}
