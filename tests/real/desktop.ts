import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { startVirtualDisplay, type VirtualDisplay } from '../../src/client/virtual-display.ts'
import { expect } from '../window/desk.ts'
import type { System } from '../window/system.ts'

const DUNST_SETTINGS = `[global]
origin = bottom-right
mouse_left_click = do_action
markup = full
`
const TRAY_ICON = ['12', '12']

/** A Linux desktop of the test's own: a window manager, a session bus, notifications and perhaps a tray. */
export class LinuxDesktop {
  readonly env: Record<string, string>
  readonly #programs: ChildProcess[] = []

  private constructor(
    private readonly display: VirtualDisplay,
    folder: string,
  ) {
    const bus = `unix:path=${join(folder, 'bus')}`
    this.env = { ...display.env, DBUS_SESSION_BUS_ADDRESS: bus, XDG_CONFIG_HOME: folder, NO_AT_BRIDGE: '1' }
  }

  static async start(folder: string, { hasTray = true } = {}): Promise<LinuxDesktop> {
    const desktop = new LinuxDesktop(await startVirtualDisplay(folder), folder)
    const address = `--address=${desktop.env.DBUS_SESSION_BUS_ADDRESS}`
    await once(desktop.launch('dbus-daemon', '--session', address, '--print-address').stdout, 'data')
    writeFileSync(join(folder, 'dunstrc'), DUNST_SETTINGS)
    desktop.launch('dunst', '-config', join(folder, 'dunstrc'))
    desktop.launch('openbox')
    await expect.poll(() => desktop.run('xprop', '-root', '_NET_SUPPORTING_WM_CHECK')).toContain('window id')
    if (hasTray) {
      desktop.launch(
        'trayer',
        '--edge',
        'top',
        '--align',
        'left',
        '--widthtype',
        'pixel',
        '--width',
        '24',
        '--height',
        '24',
      )
      await desktop.run('xdotool', 'search', '--sync', '--class', 'trayer')
    }
    return desktop
  }

  launch(program: string, ...args: string[]) {
    const child = spawn(program, args, { env: { ...process.env, ...this.env }, stdio: ['ignore', 'pipe', 'ignore'] })
    this.#programs.push(child)
    return child
  }

  async run(program: string, ...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(program, args, { env: { ...process.env, ...this.env } })
    return stdout.trim()
  }

  /** How the window manager holds the app's window. */
  async windowState(): Promise<'shown' | 'minimized' | 'gone'> {
    const managed = (await this.run('xprop', '-root', '_NET_CLIENT_LIST')).match(/0x\w+/g) ?? []
    for (const id of managed) {
      const facts = await this.run('xprop', '-id', id, '_NET_WM_NAME', 'WM_STATE').catch(() => '')
      if (facts.includes('"Browser Hand"')) return facts.includes('Iconic') ? 'minimized' : 'shown'
    }
    return 'gone'
  }

  async closeWindow(): Promise<void> {
    await this.run('xdotool', 'search', '--onlyvisible', '--name', '^Browser Hand$', 'windowactivate', '--sync')
    await this.run('xdotool', 'key', 'alt+F4')
  }

  async clickTray(button: 'left' | 'right'): Promise<void> {
    await this.run('xdotool', 'mousemove', ...TRAY_ICON, 'click', button === 'left' ? '1' : '3')
  }

  /** Opens the tray's menu with the mouse, and walks it with the keys. `system` only tells where each item is. */
  async chooseInTray(system: System, ...path: string[]): Promise<void> {
    await this.clickTray('right')
    await this.run('xdotool', 'search', '--sync', '--all', '--onlyvisible', '--maxdepth', '1', '--class', 'electron')
    for (const [depth, start] of path.entries()) {
      const index = (await system.tray(...path.slice(0, depth))).findIndex((label) => label.startsWith(start))
      if (index < 0) throw new Error(`The tray has no item ${start}.`)
      const downs = Array.from({ length: index }, () => 'Down')
      await this.run('xdotool', 'key', '--delay', '100', depth === 0 ? 'Home' : 'Right', ...downs)
    }
    await this.run('xdotool', 'key', 'Return')
  }

  /** The colour of the corner of the tray's icon, where its dot is. */
  async trayDot(): Promise<string> {
    return this.run(
      'import',
      '-window',
      'root',
      '-crop',
      '1x1+17+6',
      '-depth',
      '8',
      '-format',
      '%[hex:p{0,0}]',
      'info:',
    )
  }

  async notifications(): Promise<number> {
    return Number(await this.run('dunstctl', 'count', 'displayed'))
  }

  async clickNotification(): Promise<void> {
    const id = await this.run('xdotool', 'search', '--sync', '--onlyvisible', '--class', 'Dunst')
    await this.run('xdotool', 'mousemove', '--window', id, '60', '20', 'click', '1')
  }

  stop(): void {
    for (const program of this.#programs) program.kill()
    this.display.lifeline.destroy()
  }
}
