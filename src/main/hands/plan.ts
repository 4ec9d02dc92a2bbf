import { isRecord, isText, valueAt } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import { BROWSER_HAND, type Task } from '../../shared/hands'
import { didYouMean } from '../../shared/nearest'
import { type Step, steps as stepList } from '../../shared/steps'
import type { Parameter } from '../../shared/template-parameters'
import { validate } from '../../shared/validate'
import type { Procedure } from './definition'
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
  /** The steps that it lists. A form's `submit` and a `selector` to click count as click steps. */
  steps: Step[]
}

/** `{ template, input }` or `{ template, ...input }` as the input of the browser Hand is a template's task too. */
export function normalTask(task: Task): Task {
  if ('template' in task || task.hand !== BROWSER_HAND) return task
  const { template, ...rest } = task.input
  if (!isText(template)) return task
  return { template, input: isRecord(rest.input) && Object.keys(rest).length === 1 ? rest.input : rest }
}

function procedureFor(task: Task, { definition }: SoundHand): Procedure {
  if (!('template' in task)) return definition
  const { templates = {} } = definition
  const procedure = Object.hasOwn(templates, task.template) && templates[task.template]
  if (procedure) return procedure
  const hint = didYouMean(task.template, Object.keys(templates))
  throw new HandError('invalid_input', `There is no template named ${task.template}.${hint}`, {
    field: 'template',
    remedy: '`hand template list` shows the templates.',
  })
}

function stepsOf(parameter: Parameter, value: unknown): Step[] {
  if (parameter.type === 'steps') return stepList.parse(value ?? [])
  return parameter.isClicked && value !== undefined ? [{ action: 'click', target: value }] : []
}

/** Throws `invalid_input` if the input doesn't fit. */
export function planOf(task: Task, hand: SoundHand): Plan {
  const procedure = procedureFor(task, hand)
  const isTemplate = 'template' in task
  const name = isTemplate ? task.template : hand.name
  const input = validate(procedure.input, task.input, name)
  const steps = procedure.parameters.flatMap((parameter) => stepsOf(parameter, valueAt(input, parameter.name)))
  return { hand, name, isTemplate, procedure, given: task.input, input, steps }
}
