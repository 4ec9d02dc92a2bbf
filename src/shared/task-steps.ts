// The steps of a saved task: commands, and what decides whether and how often they are played.
import type { Target } from './commands/define'
import type { Pagination } from './pagination'

export { escapeBraces } from './steps'

export const MAX_NESTING = 4
/** Rounds of one loop. */
export const MAX_ROUNDS = 10_000
/** Steps played in one run, with each round counted. */
export const MAX_PLAYED = 100_000

export const ON_ERROR = ['stop', 'skip', 'retry'] as const
export type OnError = (typeof ON_ERROR)[number]

export const COMPARISONS = ['equals', 'contains', 'above', 'below'] as const

/** `value` is usually a placeholder. `set` holds for anything but nothing, false, and an empty text or list. */
export type Condition = { not?: boolean } & (
  | { type: 'element'; target: Target }
  | { type: 'text' | 'address'; text: string }
  | { type: 'set'; value: string }
  | { type: (typeof COMPARISONS)[number]; value: string; to: string }
)

export interface StepOptions {
  disabled?: boolean
  note?: string
  /** `skip` on a loop goes on with the next round. `retry` repeats only what can't have happened. */
  onError?: OnError
}

export interface CommandStep extends StepOptions {
  action: string
  /** Keeps the result under a name. One that begins with `_` is left out of the output. */
  as?: string
  [argument: string]: unknown
}

export interface IfStep extends StepOptions {
  action: 'if'
  condition: Condition
  steps: TaskStep[]
  otherwise?: TaskStep[]
}

/** Waits for the condition, and fails if it does not come true. */
export interface CheckStep extends StepOptions {
  action: 'check'
  condition: Condition
  message?: string
  timeout?: number
}

/** `rows` is a placeholder for a list. In `steps`, the row is `{{row}}`, or has the name in `item`. */
export interface ForEachStep extends StepOptions {
  action: 'forEach'
  rows: string
  item?: string
  steps: TaskStep[]
}

/** Reads a list on each of its pages, and keeps all its rows `as` a name. `steps` see `{{page.rows}}` and `{{page.number}}`. */
export interface ForEachPageStep extends StepOptions {
  action: 'forEachPage'
  itemSelector: string
  fields: Record<string, string>
  pagination: Omit<Pagination, 'maxPages'> & { maxPages?: number }
  as?: string
  steps: TaskStep[]
}

/** Goes to one of the run's open tabs and popups, counted from 1 in the order of their opening. It waits for it. */
export interface UseTabStep extends StepOptions {
  action: 'useTab'
  number: number
}

export type FlowStep = IfStep | CheckStep | ForEachStep | ForEachPageStep | UseTabStep
export type TaskStep = CommandStep | FlowStep

const FLOW_ACTIONS = ['if', 'check', 'forEach', 'forEachPage', 'useTab'] as const

export const isFlowStep = (step: TaskStep): step is FlowStep => FLOW_ACTIONS.some((action) => action === step.action)

/** The lists of steps inside a step, each with its key. */
export function branchesOf(step: TaskStep): [key: 'steps' | 'otherwise', steps: TaskStep[]][] {
  if (!isFlowStep(step) || !('steps' in step)) return []
  const other = step.action === 'if' && step.otherwise
  return [['steps', step.steps], ...(other ? [['otherwise', other] as ['otherwise', TaskStep[]]] : [])]
}

export interface PlacedStep {
  step: TaskStep
  /** Dotted, from the outermost list: `2.steps.0`. */
  path: string
  /** Neither it nor a step around it is disabled. */
  isOn: boolean
}

/** All steps from top to bottom. A step's place in this list is its index in runs and errors. */
export const flatSteps = (steps: readonly TaskStep[], prefix = '', isOn = true): PlacedStep[] =>
  steps.flatMap((step, index) => {
    const placed = { step, path: `${prefix}${index}`, isOn: isOn && !step.disabled }
    const inner = branchesOf(step).flatMap(([key, branch]) => flatSteps(branch, `${placed.path}.${key}.`, placed.isOn))
    return [placed, ...inner]
  })

/** A step's own arguments. */
export function argumentsOf(step: TaskStep): Record<string, unknown> {
  const {
    action: _,
    as: _as,
    disabled: _off,
    note: _note,
    onError: _on,
    ...rest
  }: Record<string, unknown> = { ...step }
  const { steps: _steps, otherwise: _otherwise, ...own } = rest
  return isFlowStep(step) ? own : rest
}

/** The commands that may be played, as plain steps. */
export const commandsIn = (steps: readonly TaskStep[]): CommandStep[] =>
  flatSteps(steps).flatMap(({ step, isOn }) =>
    isOn && !isFlowStep(step) ? [{ action: step.action, ...argumentsOf(step) }] : [],
  )
