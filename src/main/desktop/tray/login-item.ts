import { createHash } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { app } from 'electron'
import { HandError } from '../../../shared/errors'
import { AT_LOGIN_SWITCH, DEFAULT_HOME } from '../../../shared/protocol'
import { writeWhole } from '../../files/write'
import type { Home } from '../../storage/home'
import { desktopEntry, startsCommand } from './desktop-entry'

/** What Electron may need to run on this machine. `--approve` is left behind, so that a start at login always asks. */
const CARRIED_SWITCHES = ['--no-sandbox', '--disable-gpu']

/** The system's own record of whether the app starts at login. */
export interface LoginItem {
  isOn(): Promise<boolean>
  set(isOn: boolean): Promise<void>
}

export const startedAtLogin = (): boolean =>
  app.commandLine.hasSwitch(AT_LOGIN_SWITCH) ||
  (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)

const isUsualHome = ({ root }: Home): boolean => root === join(homedir(), DEFAULT_HOME)

function autostartFile(home: Home, args: string[]): LoginItem {
  const suffix = isUsualHome(home) ? '' : `-${createHash('sha256').update(home.root).digest('hex').slice(0, 8)}`
  const path = join(app.getPath('appData'), 'autostart', `browser-hand${suffix}.desktop`)
  const command = ['env', `BROWSER_HAND_HOME=${home.root}`, process.execPath, ...args]
  return {
    isOn: async () => startsCommand(await readFile(path, 'utf8').catch(() => ''), command),
    set: (isOn) => (isOn ? writeWhole(path, desktopEntry(command)) : rm(path, { force: true })),
  }
}

function systemItem(home: Home, args: string[]): LoginItem {
  // These items carry no environment, and on macOS no arguments, without which a bare Electron would start.
  const canStart = isUsualHome(home) && (app.isPackaged || process.platform !== 'darwin')
  const isOn = async (): Promise<boolean> => canStart && app.getLoginItemSettings({ args }).openAtLogin
  return {
    isOn,
    async set(openAtLogin) {
      if (canStart) app.setLoginItemSettings({ args, openAtLogin })
      if ((await isOn()) === openAtLogin) return
      throw new HandError('setup_needed', 'The system will not start this copy of Browser Hand at login.', {
        remedy: 'Add the command "hand start" to the login items in the settings of your system.',
      })
    },
  }
}

export function loginItem(home: Home): LoginItem {
  const carried = CARRIED_SWITCHES.filter((name) => process.argv.includes(name))
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), ...carried, `--${AT_LOGIN_SWITCH}`]
  return (process.platform === 'linux' ? autostartFile : systemItem)(home, args)
}
