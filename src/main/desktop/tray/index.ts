import type { DesktopParts } from '../parts'
import type { Shell } from '../shell'

export interface AppTray {
  /** The app was started to work out of sight, so the window waits until it is asked for. */
  readonly startsInBackground: boolean
  /** What closing the window does now. */
  whenWindowCloses(): 'quit' | 'hide' | 'minimize'
  close(): void
}

export function startTray(_parts: DesktopParts, _shell: Shell): AppTray {
  return { startsInBackground: false, whenWindowCloses: () => 'quit', close() {} }
}
