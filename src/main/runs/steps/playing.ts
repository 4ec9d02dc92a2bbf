import { setTimeout as sleep } from 'node:timers/promises'
import { type CommandName, isCommandName } from '../../../shared/commands/catalogue'
import { isRecord } from '../../../shared/dotted-paths'
import { type ErrorData, HandError, toErrorData } from '../../../shared/errors'
import {
  argumentsOf,
  type CommandStep,
  flatSteps,
  type FlowStep,
  type ForEachPageStep,
  type ForEachStep,
  type IfStep,
  isFlowStep,
  MAX_PLAYED,
  MAX_ROUNDS,
  type TaskStep,
} from '../../../shared/task-steps'
import type { CallContext } from '../../commands/call'
import type { Dispatcher } from '../../commands/dispatcher'
import { Conditions } from './conditions'
import { maySkip, mayRetry, RETRY_PAUSES_MS } from './on-error'
import { fillArguments, fillValue, type Scope } from './placeholders'
import type { StepSecrets } from './step-secrets'
import { watchingForPasswords } from './typed-values'

type Values = Record<string, unknown>

/** A step with its placeholders filled in. */
export interface Move {
  index: number
  action: CommandName
  args: Values
}

/** What the steps that are no commands need of the tabs that they play in. */
export interface Stage {
  /** Waits for what the steps before have set off. */
  settle(): Promise<void>
  useTab(number: number): Promise<void>
  /** Reads a list page by page, and gives all its rows. `onPage` says whether to go on. */
  leaf(list: Values, onPage: (rows: unknown[], number: number) => Promise<boolean>): Promise<unknown[]>
}

export interface PlayOptions {
  /** Values that only this playing has, such as its page's address. */
  values?: Values
  /** The indexes of the first and the last step to play. */
  from?: number
  to?: number
  stage?: Stage
  onStep?(index: number): void
  /** Wraps each command, to wait before it or to check after it. */
  around?(move: Move, play: () => Promise<unknown>): Promise<unknown>
  /** The step is done, and typed into no password field. */
  onHarmless?(index: number): void
  onSkipped?(index: number, error: ErrorData): void
}

export interface PlayerParts {
  dispatcher: Dispatcher
  secrets: StepSecrets
}

export interface Score {
  steps: readonly TaskStep[]
  places: ReadonlyMap<TaskStep, { index: number; field: string }>
}

/** An error that names its step, so that the steps around it leave it as it is. */
class StepFailure extends HandError {}

export function failureAt({ places }: Score, step: TaskStep, thrown: unknown): HandError {
  if (thrown instanceof StepFailure) return thrown
  const { code, message, ...rest } = toErrorData(thrown)
  const { index = 0, field } = places.get(step) ?? {}
  const place = { ...rest, field: [field, rest.field ?? []].flat().join('.') }
  return new StepFailure(code, `Step ${index + 1} (${step.action}): ${message}`, place)
}

/** One playing of a list of steps, with what they have kept so far. */
export class Playing {
  #kept: Values = {}
  #from: number
  #to: number
  #isOver = false
  #played = 0

  constructor(
    private readonly parts: PlayerParts,
    private readonly score: Score,
    private readonly scope: Omit<Scope, 'secret'>,
    private readonly context: CallContext,
    private readonly options: PlayOptions,
  ) {
    this.#from = options.from ?? 0
    this.#to = options.to ?? Infinity
  }

  async play(): Promise<Values> {
    await this.#list(this.score.steps)
    return this.#kept
  }

  #indexOf(step: TaskStep): number {
    return this.score.places.get(step)?.index ?? 0
  }

  /** Whether the step to begin with is among these, at any depth. */
  #beginsIn(steps: readonly TaskStep[]): boolean {
    return this.#from > 0 && flatSteps(steps).some(({ step }) => this.#indexOf(step) === this.#from)
  }

  async #list(steps: readonly TaskStep[]): Promise<void> {
    const to = this.#to
    for (const step of steps) {
      const index = this.#indexOf(step)
      this.#isOver ||= index > to
      if (this.#isOver) return
      if (index < this.#from && (step.disabled || !this.#beginsIn([step]))) continue
      if (index >= this.#from) this.#from = 0
      // What is inside the last step is a part of it.
      if (index === to) this.#to = Infinity
      if (!step.disabled) await this.#skipping(step, () => this.#step(step))
      this.#isOver ||= index === to
    }
  }

  async #step(step: TaskStep): Promise<void> {
    this.context.signal.throwIfAborted()
    if (++this.#played > MAX_PLAYED) {
      throw new HandError('rate_limited', `A run plays at most ${MAX_PLAYED} steps.`, { remedy: 'Split the task.' })
    }
    this.options.onStep?.(this.#indexOf(step))
    await (isFlowStep(step) ? this.#flow(step) : this.#command(step))
  }

  async #skipping(step: TaskStep, work: () => Promise<void>): Promise<void> {
    try {
      await work()
    } catch (thrown) {
      const failure = failureAt(this.score, step, thrown)
      if (step.onError !== 'skip' || this.context.signal.aborted || !maySkip(failure)) throw failure
      this.context.reporter.log({ level: 'warn', message: `Skipped: ${failure.message}` })
      this.options.onSkipped?.(this.#indexOf(step), toErrorData(failure))
    }
  }

  async #command(step: CommandStep): Promise<void> {
    const { around = (_move, play) => play(), onHarmless } = this.options
    const { action, as, onError } = step
    if (!isCommandName(action)) throw new HandError('invalid_input', 'There is no such step.')
    const index = this.#indexOf(step)
    // A result of an earlier round must not stand in for one that this round fails to get.
    if (as && onError === 'skip') this.#keep(as, null)
    const args = this.#filled(action, argumentsOf(step))
    const dispatch = (watched: CallContext): Promise<unknown> => this.parts.dispatcher.dispatch(watched, action, args)
    const pauses = onError === 'retry' ? [...RETRY_PAUSES_MS] : []
    const play = async (): Promise<unknown> => {
      try {
        return await watchingForPasswords(this.#contextOf(index), dispatch, () => onHarmless?.(index))
      } catch (thrown) {
        const pause = pauses.shift()
        const error = toErrorData(thrown)
        if (pause === undefined || !mayRetry(action, error)) throw thrown
        this.context.reporter.log({ level: 'warn', message: `Step ${index + 1} is tried again: ${error.message}` })
        await sleep(pause, 0, { signal: this.context.signal }).catch(() => this.context.signal.throwIfAborted())
        return play()
      }
    }
    const result = await around({ index, action, args }, play)
    if (as) this.#keep(as, result ?? null)
  }

  /** The log's details, such as a repair, name their step. */
  #contextOf(step: number): CallContext {
    const { reporter } = this.context
    const log: typeof reporter.log = (entry) =>
      reporter.log(isRecord(entry.details) ? { ...entry, details: { ...entry.details, step } } : entry)
    return { ...this.context, reporter: { ...reporter, log } }
  }

  #filled(action: CommandName, given: Values): Values {
    return this.parts.secrets.fill(this.context, action, (secret) =>
      fillArguments(action, given, { ...this.scope, secret }),
    )
  }

  #keep(name: string, value: unknown): void {
    this.#kept[name] = this.scope.values[name] = value
  }

  get #stage(): Stage {
    if (this.options.stage) return this.options.stage
    throw new HandError('invalid_input', 'Only a saved task can have this step.')
  }

  get #conditions(): Conditions {
    const target = (given: unknown): unknown => this.#filled('waitForElement', { target: given }).target
    return new Conditions(this.parts.dispatcher, this.context, { target, value: (text) => fillValue(text, this.scope) })
  }

  async #flow(step: FlowStep): Promise<void> {
    if (step.action === 'useTab') return this.#stage.useTab(step.number)
    if (step.action === 'forEach') return this.#forEach(step)
    await this.#stage.settle()
    if (step.action === 'check') return this.#conditions.check(step)
    return step.action === 'if' ? this.#branch(step) : this.#forEachPage(step)
  }

  async #branch({ condition, steps, otherwise = [] }: IfStep): Promise<void> {
    const begun = [steps, otherwise].find((branch) => this.#beginsIn(branch))
    await this.#list(begun ?? ((await this.#conditions.holds(condition)) ? steps : otherwise))
  }

  async #forEach(step: ForEachStep): Promise<void> {
    const rows = fillValue(step.rows, this.scope)
    if (!Array.isArray(rows)) throw new HandError('invalid_input', `${step.rows} is not a list.`, { field: 'rows' })
    if (rows.length > MAX_ROUNDS)
      throw new HandError('invalid_input', `A loop has at most ${MAX_ROUNDS} rounds, and ${step.rows} has more rows.`)
    await this.#loop(step, step.item ?? 'row', async (round) => {
      for (const row of rows) if (!(await round(row))) return
    })
  }

  async #forEachPage(step: ForEachPageStep): Promise<void> {
    const { itemSelector, fields, pagination } = step
    const { next, urlTemplate } = pagination
    // {page} is the list's own, and `{{page}}` is taken for it too.
    const url = urlTemplate?.replaceAll(/\{\{\s*(?:page|n)\s*\}\}/g, '{page}')
    const more = this.#filled('extractList', { ...(next && { target: next }), ...(url && { url }) })
    const list = {
      ...this.#filled('extractList', { itemSelector, fields }),
      pagination: { ...pagination, next: more.target, urlTemplate: more.url },
    }
    let all: unknown[] = []
    await this.#loop(step, 'page', async (round) => {
      all = await this.#stage.leaf(list, (rows, number) => round({ rows, number }))
    })
    if (step.as) this.#keep(step.as, all)
  }

  /** What a round keeps is its own. After the loop, each such name is the list of what all rounds kept under it. */
  async #loop(
    step: ForEachStep | ForEachPageStep,
    item: string,
    drive: (round: (value: unknown) => Promise<boolean>) => Promise<void>,
  ): Promise<void> {
    const [outer, before] = [this.#kept, { ...this.scope.values }]
    const names = flatSteps(step.steps).flatMap(({ step: inner, isOn }) => (isOn && 'as' in inner && inner.as) || [])
    const gathered = new Map(names.map((name): [string, unknown[]] => [name, []]))
    try {
      await drive(async (value) => {
        this.#kept = {}
        this.scope.values = { ...before, [item]: value }
        await this.#skipping(step, () => this.#list(step.steps))
        for (const [name, list] of gathered) list.push(this.#kept[name] ?? null)
        return !this.#isOver
      })
    } finally {
      this.#kept = outer
      this.scope.values = before
      for (const [name, list] of gathered) this.#keep(name, list.flat())
    }
  }
}
