import { isRecord, isText, valueAt } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import { BROWSER_HAND, type Task } from '../../shared/hands'
import { didYouMean } from '../../shared/nearest'
import type { Step } from '../../shared/steps'
import type { Parameter } from '../../shared/template-parameters'
import { validate } from '../../shared/validate'
import type { Procedure, TemplateSource } from './definition'
import type { SoundHand } from './registry'

type Input = Record<string, unknown>

/** A task that has been checked, and what it will do as far as its input tells. */
export interface Plan {
  hand: SoundHand
  /** The template's id, or the Hand's name. */
  name: string
  isTemplate: boolean
  procedure: Procedure
  /** The input as it was given, and with its defaults. */
  given: Input
  input: Input
  /** The steps that its input does not list: the click on a form's `submit`, or all of a saved task. */
  clicks: Step[]
  /** Those, and the steps that it lists. */
  steps: Step[]
}

/** `{ template, input }` or `{ template, ...input }` as the input of the browser Hand is a template's task too. */
export function normalTask(task: Task): Task {
  if ('template' in task || task.hand !== BROWSER_HAND) return task
  const { template, ...rest } = task.input
  if (!isText(template)) return task
  return { template, input: isRecord(rest.input) && Object.keys(rest).length === 1 ? rest.input : rest }
}

const isStep = (value: unknown): value is Step => isRecord(value) && isText(value.action)

export function procedureFor(task: Task, { definition }: SoundHand, saved?: TemplateSource): Procedure {
  if (!('template' in task)) return definition
  const { templates = {} } = definition
  const procedure = Object.hasOwn(templates, task.template) ? templates[task.template] : saved?.find(task.template)
  if (procedure) return procedure
  const hint = didYouMean(task.template, [...Object.keys(templates), ...(saved?.list() ?? []).map(({ id }) => id)])
  throw new HandError('invalid_input', `There is no template named ${task.template}.${hint}`, {
    field: 'template',
    remedy: '`hand template list` shows the templates.',
  })
}

function stepsOf({ parameters, saved }: Procedure, input: Input): Pick<Plan, 'steps' | 'clicks'> {
  const valuesOf = (fits: (parameter: Parameter) => unknown): unknown[] =>
    parameters.filter(fits).flatMap(({ name }) => valueAt(input, name) ?? [])
  const clicks =
    saved?.steps(input) ?? valuesOf(({ isClicked }) => isClicked).map((target) => ({ action: 'click', target }))
  return { steps: [...valuesOf(({ type }) => type === 'steps').filter(isStep), ...clicks], clicks }
}

/** Throws `invalid_input` if the input doesn't fit. What is at the paths of `comesLater` may be missing. */
export function planOf(task: Task, registered: SoundHand, comesLater: readonly string[], saved?: TemplateSource): Plan {
  const procedure = procedureFor(task, registered, saved)
  const hand = { ...registered, version: procedure.saved?.version ?? registered.version }
  const isTemplate = 'template' in task
  const name = isTemplate ? task.template : hand.name
  const given = task.input
  const isYetToCome = ({ path }: { path: PropertyKey[] }): boolean =>
    comesLater.includes(path.join('.')) && valueAt(given, path.join('.')) === undefined
  const lacksOnlyThose = comesLater.length > 0 && procedure.input.safeParse(given).error?.issues.every(isYetToCome)
  const input = lacksOnlyThose ? given : validate(procedure.input, given, name)
  return { hand, name, isTemplate, procedure, given, input, ...stepsOf(procedure, input) }
}
