import { type CommandName, isCommandName } from '../../../shared/commands/catalogue'
import { HandError, toErrorData } from '../../../shared/errors'
import type { Step } from '../../../shared/steps'
import type { CallContext } from '../../commands/call'
import type { Dispatcher } from '../../commands/dispatcher'
import { checkPlaceholders, fillArguments, type Scope } from './placeholders'
import type { StepSecrets } from './step-secrets'
import { watchingForPasswords } from './typed-values'

/** A step with its placeholders filled in. */
export interface Move {
  index: number
  action: CommandName
  args: Record<string, unknown>
}

export interface PlayOptions {
  /** Values that only this playing has, such as its page's address. */
  values?: Record<string, unknown>
  /** Wraps each step, to wait before it or to check after it. */
  around?(move: Move, play: () => Promise<unknown>): Promise<unknown>
  /** The step is done, and typed into no password field. */
  onHarmless?(index: number): void
}

/** Plays a list of steps through the dispatcher, as often as wanted. */
export class Player {
  /** Throws if any step could not be played. `field` is where the steps stand in the input. */
  constructor(
    private readonly parts: { dispatcher: Dispatcher; secrets: StepSecrets },
    private readonly steps: readonly Step[],
    private readonly scope: Omit<Scope, 'secret'>,
    private readonly field: string,
  ) {
    const kept = new Set<string>()
    const secret = (name: string): string => {
      parts.secrets.check(name)
      return name
    }
    for (const [index, { action: _, as, ...args }] of steps.entries()) {
      try {
        checkPlaceholders(args, kept, { ...scope, secret })
      } catch (error) {
        throw this.#failure(index, error)
      }
      if (as) kept.add(as)
    }
  }

  /** Gives the results that were kept with `as`. */
  async play(context: CallContext, options: PlayOptions = {}): Promise<Record<string, unknown>> {
    const { around = (_move, play) => play(), onHarmless } = options
    const kept: Record<string, unknown> = {}
    const scope = { ...this.scope, values: { ...this.scope.values, ...options.values } }
    for (const [index, { action, as, ...given }] of this.steps.entries()) {
      try {
        if (!isCommandName(action)) throw new HandError('invalid_input', 'There is no such step.')
        const args = this.parts.secrets.fill(context, action, (secret) =>
          fillArguments(action, given, { ...scope, secret }),
        )
        const dispatch = (watched: CallContext): Promise<unknown> =>
          this.parts.dispatcher.dispatch(watched, action, args)
        const result = await around({ index, action, args }, () =>
          watchingForPasswords(context, dispatch, () => onHarmless?.(index)),
        )
        if (as) kept[as] = scope.values[as] = result ?? null
      } catch (error) {
        throw this.#failure(index, error)
      }
    }
    return kept
  }

  #failure(index: number, thrown: unknown): HandError {
    const error = toErrorData(thrown)
    const message = `Step ${index + 1} (${this.steps[index]?.action}): ${error.message}`
    return HandError.from({ ...error, message, field: [this.field, index, error.field ?? []].flat().join('.') })
  }
}
