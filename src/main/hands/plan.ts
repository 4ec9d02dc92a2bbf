import { isCommandName, specOf } from '../../shared/commands/catalogue'
import { isRecord, isText, mapLeaves, valueAt } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import { BROWSER_HAND, type Task } from '../../shared/hands'
import { didYouMean } from '../../shared/nearest'
import { type Step, steps as stepList } from '../../shared/steps'
import type { Parameter } from '../../shared/template-parameters'
import { validate } from '../../shared/validate'
import type { Procedure } from './definition'
import type { SoundHand } from './registry'
import { passwordPaths } from './sensitive'

type Input = Record<string, unknown>

export interface TaskPath {
  /** As it was given: it may be relative, and hold placeholders. */
  path: string
  access: 'read' | 'write'
}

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
  paths: TaskPath[]
  /** The dotted paths of the input that hold a password as plain text, which nothing should store. */
  passwords: string[]
}

const ACCESS: Partial<Record<Parameter['type'], TaskPath['access']>> = {
  file: 'read',
  folder: 'write',
  output: 'write',
}
const NAMES_PATH = /(?:path|file|folder|dir|directory|路径|文件|文件夹|目录)s?(?:\.\d+)?$/i
const ABSOLUTE = /^(?:\/|[a-z]:[\\/]|\\\\)[^\n]*$/i
const RELATIVE = /^\.\.?[\\/]|^[^\n:]*\.\w{2,5}$/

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

function pathsOfStep({ action, ...args }: Step): TaskPath[] {
  const { paths = {} } = isCommandName(action) ? specOf(action) : {}
  return Object.entries(paths).flatMap(([key, access]) =>
    access
      ? [args[key]]
          .flat()
          .filter(isText)
          .map((path) => ({ path, access }))
      : [],
  )
}

/** Where nothing declares the paths, they are known by their key or their form. */
function pathsBySight(data: unknown, accesses: TaskPath['access'][]): TaskPath[] {
  const paths: TaskPath[] = []
  mapLeaves(data, isText, (path, field) => {
    const isPath = ABSOLUTE.test(path) || (!path.includes('://') && (NAMES_PATH.test(field) || RELATIVE.test(path)))
    if (path && isPath) paths.push(...accesses.map((access) => ({ path, access })))
  })
  return paths
}

function pathsOf({ manifest, builtIn }: SoundHand, { parameters }: Procedure, input: Input): TaskPath[] {
  if (!builtIn && parameters.length === 0) {
    return pathsBySight(
      input,
      (['read', 'write'] as const).filter((access) => manifest.requires.includes(`file.${access}`)),
    )
  }
  return parameters.flatMap(({ name, type }) => {
    const [path, access] = [valueAt(input, name), ACCESS[type]]
    // Only the page can tell which field takes a file.
    if (type === 'fields')
      return pathsBySight(Array.isArray(path) ? path.map(({ value }) => value) : [], ['read']).filter((one) =>
        /[\\/]/.test(one.path),
      )
    return access && isText(path) ? [{ path, access }] : []
  })
}

/** Throws `invalid_input` if the input doesn't fit. */
export function planOf(task: Task, hand: SoundHand): Plan {
  const procedure = procedureFor(task, hand)
  const name = 'template' in task ? task.template : hand.name
  const input = validate(procedure.input, task.input, name)
  const steps = procedure.parameters.flatMap((parameter) => stepsOf(parameter, valueAt(input, parameter.name)))
  return {
    hand,
    name,
    isTemplate: 'template' in task,
    procedure,
    given: task.input,
    input,
    steps,
    paths: [...pathsOf(hand, procedure, input), ...steps.flatMap(pathsOfStep)],
    passwords: passwordPaths(procedure.parameters, task.input),
  }
}
