import { join } from 'node:path'
import { _electron, type ElectronApplication } from '@playwright/test'
import { findRuntime, hasDisplay } from '../../src/client/runtime.js'
import { startVirtualDisplay } from '../../src/client/virtual-display.ts'

export const ROOT = join(import.meta.dirname, '../..')

/**
 * The Node that ran npm, which is the one that a user's `hand` gets. The tests' own may be the fallback, which takes
 * three times as long to start.
 */
export const NODE = process.env.npm_node_execpath ?? process.execPath

/**
 * Opens the built app with its window, on a virtual display if there is no other. `new Hand(home)` talks to the same
 * app. The display ends with the app.
 */
export async function launchApp(
  home: string,
  { args = [], env }: { args?: string[]; env?: Record<string, string> } = {},
): Promise<ElectronApplication> {
  const runtime = findRuntime(ROOT)
  if (!runtime) throw new Error('Electron is not installed. Run `npm run setup`.')
  const display = hasDisplay() ? undefined : await startVirtualDisplay(home)
  try {
    const app = await _electron.launch({
      executablePath: runtime.path,
      args: ['-r', join(import.meta.dirname, 'hold-start.cjs'), ROOT, ...runtime.switches, ...args],
      env: { ...(process.env as Record<string, string>), ...display?.env, BROWSER_HAND_HOME: home, ...env },
    })
    app.process().once('exit', () => display?.lifeline.destroy())
    await app.evaluate(({ app }) => void app.emit('test-connected'))
    return app
  } catch (error) {
    display?.lifeline.destroy()
    throw error
  }
}
