// What the main process and a script's worker say to each other. All that a script sends is JSON text.
import type { ErrorData } from './errors'
import type { OwnHelpers } from './workspace'

/** The IPC channel on which the sandbox page gets the port for a fresh worker, and says if that fails to start. */
export const WORKER_CHANNEL = 'fresh-worker'

/** A worker keeps further calls to itself until some are answered, so that a flood fills only its own memory. */
export const MAX_OPEN_CALLS = 256

/** The most JSON in one call, or in what a script returns. */
export const MAX_VALUE_CHARS = 64 * 2 ** 20

export type ToWorker =
  | { type: 'run'; source: string; input: unknown; config?: unknown; helpers: string[]; own: OwnHelpers }
  | { type: 'answer'; id: number; value?: unknown; error?: ErrorData }

export type FromWorker =
  /** `console` is the one name that is not a helper's. */
  | { type: 'call'; id: number; name: string; values: (string | undefined)[] }
  | { type: 'returned'; value?: string }
  | { type: 'failed'; error: ErrorData }
