import type { LeftOut } from '../../../shared/commands/task-formats'

class Misfit extends Error {}

/** Gives up on the step that is being translated. */
export function misfit(reason: string): never {
  throw new Misfit(reason)
}

/** What `translate` makes of a step. One that doesn't fit gives nothing, and joins `leftOut`. */
export function carried<Part>(leftOut: LeftOut[], index: number, action: string, translate: () => Part[]): Part[] {
  try {
    return translate()
  } catch (error) {
    if (!(error instanceof Misfit)) throw error
    leftOut.push({ step: index + 1, action, reason: error.message })
    return []
  }
}
