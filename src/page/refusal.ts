import type { ErrorCode } from '../shared/errors'
import type { Refusal } from '../shared/in-page/agent'

/** Thrown inside the agent, and handed to the main process as data. */
export class Refused extends Error {
  readonly refusal: Refusal

  constructor(code: ErrorCode, message: string, more: Omit<Refusal, 'code' | 'message'> = {}) {
    super(message)
    this.refusal = { code, message, ...more }
  }
}

/** For a look whose only refusal is that of its selector. */
export function orInvalid<Seen>(look: () => Seen): Seen | { invalid: string } {
  try {
    return look()
  } catch (error) {
    if (error instanceof Refused) return { invalid: error.message }
    throw error
  }
}

export const FINAL = { final: true }
