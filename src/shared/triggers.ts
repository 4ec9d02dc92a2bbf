import type { Box } from './geometry'

/** What an act is judged by. */
export interface Control {
  /**
   * The ARIA role, or: `clickable` without one, `nearby` for a button beside the field that gets Enter, `drop` for
   * where something is dropped, and `confirm` for the page's confirm(), whose message is its name.
   */
  role: string
  /** Everything that it is called, the accessible name first. */
  names: string[]
  /** Without a name, what the page's author called its icon. */
  icon?: string
  /** The text of the small dialog that it is in. */
  question?: string
}

/** A control that input would set off. */
export interface Trigger extends Control {
  node: number
  box: Box
  /** Where the page does not tell which control it is, the others that it may be. */
  others?: Trigger[]
  /** It may be the host of a closed shadow root that has not been found yet. */
  isOpaque?: boolean
}

export interface TriggerKey {
  key: string
  withControl: boolean
  withAlt: boolean
  withShift?: boolean
}
