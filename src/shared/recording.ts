/** The contract between the recorder in a page, the main process and the window. */
import type { Modifier, MouseButton } from './commands/act'
import type { Signs } from './signs'
import type { TaskStep } from './task-steps'

export const RECORDER = 'handRecorder'
export const RECORDER_BINDING = 'handRecorded'

export const PASSWORD_WORDS = /pass(?:word|wd|code|phrase)|pwd|密码|密碼|口令/i

/** What the person did in a page. `on` is the element. */
export type Act =
  | { action: 'click'; on: Signs; button?: MouseButton; modifiers?: Modifier[] }
  | { action: 'doubleClick' | 'hover'; on: Signs }
  | { action: 'fillInput'; on: Signs; text: string; isPassword?: boolean }
  | { action: 'selectOption'; on: Signs; labelOrValue: string | string[] }
  | { action: 'setChecked'; on: Signs; checked: boolean }
  | { action: 'dragAndDrop'; on: Signs; to: Signs }
  | { action: 'pressKey'; key: string }

/**
 * An act is told as it begins, since it may end the page. Once more is known it is told again under the same id, or
 * without `act` taken back.
 */
export interface ActNews {
  id: string
  act?: Act
}

export interface RecordingState {
  spaceId: string
  status: 'recording' | 'paused' | 'picking' | 'stopped'
  steps: { id: number; step: TaskStep }[]
  /** It has as many steps as a task may have. */
  isFull: boolean
  /** The sites on which a password was typed. */
  passwordSites: string[]
  hasKeyring: boolean
}
