import { argumentsOf, branchesOf, flatSteps, type TaskStep } from '../../../shared/task-steps'
import type { CallContext } from '../../commands/call'
import { checkPlaceholders, type Scope } from './placeholders'
import { failureAt, Playing, type PlayerParts, type PlayOptions, type Score } from './playing'

export type { Move, PlayOptions } from './playing'

/** Plays a list of steps through the dispatcher, as often as wanted. */
export class Player {
  readonly #score: Score

  /** Throws if any step could not be played. `field` is where the steps stand in the input. */
  constructor(
    private readonly parts: PlayerParts,
    steps: readonly TaskStep[],
    private readonly scope: Omit<Scope, 'secret'>,
    field: string,
  ) {
    // One step may stand in a list twice, and each has a place of its own.
    const own = JSON.parse(JSON.stringify(steps)) as TaskStep[]
    const places = new Map(flatSteps(own).map(({ step, path }, index) => [step, { index, field: `${field}.${path}` }]))
    this.#score = { steps: own, places }
    this.#check(own, new Set())
  }

  /** Gives the results that were kept with `as`. */
  play(context: CallContext, options: PlayOptions = {}): Promise<Record<string, unknown>> {
    const scope = { ...this.scope, values: { ...this.scope.values, ...options.values } }
    return new Playing(this.parts, this.#score, scope, context, options).play()
  }

  #check(steps: readonly TaskStep[], known: Set<string>): void {
    const secret = (name: string): string => {
      this.parts.secrets.check(name)
      return name
    }
    for (const step of steps.filter(({ disabled }) => !disabled)) {
      try {
        // The number of the page may stand in a list's address.
        const names = step.action === 'forEachPage' ? new Set([...known, 'page', 'n']) : known
        checkPlaceholders(argumentsOf(step), names, { ...this.scope, secret })
      } catch (error) {
        throw failureAt(this.#score, step, error)
      }
      const item = step.action === 'forEach' ? String(step.item ?? 'row') : step.action === 'forEachPage' && 'page'
      const isLocal = item && !known.has(item)
      if (isLocal) known.add(item)
      for (const [, branch] of branchesOf(step)) this.#check(branch, known)
      if (isLocal) known.delete(item)
      if ('as' in step && step.as) known.add(step.as)
    }
  }
}
