/** From a draft to the task that is saved, and what stands in the way. */
import { valueAt } from '../../shared/dotted-paths'
import { cellText } from '../../shared/results'
import { type SavedTask, TASK_FORMAT, type TaskParameter } from '../../shared/saved-tasks'
import { taskSteps } from '../../shared/task-schema'
import { type Problem, stepFrom } from '../templates/draft'
import { type Line, opensBlock, type StepDraft, stepsOf, type TaskDraft } from './lines'

/** The paths of a step's fields begin with this. */
export const STEP = 'step'

const readings = new WeakMap<StepDraft, { step: StepDraft; problems: Map<string, Problem> }>()

/** A line's step as it is saved, and its problems by the path of each field. */
export function readLine(line: Line) {
  const { step: typed = {} } = line
  const known = readings.get(typed)
  if (known) return known
  const problems = new Map<string, Problem>()
  const issuesOf = (step: StepDraft) =>
    taskSteps.safeParse([opensBlock(line) ? { ...step, steps: [] } : step]).error?.issues ?? []
  // One that is sound as it stands is kept to the letter, such as the choice of an empty option.
  const step = issuesOf(typed).length === 0 ? typed : stepFrom(typed, STEP, problems)
  for (const { path, message } of step === typed ? [] : issuesOf(step)) {
    const field = path.slice(1).join('.')
    const isMissing = ['', '{}'].includes(cellText(valueAt(step, field)).trim())
    problems.set(field ? `${STEP}.${field}` : STEP, isMissing && field ? { kind: 'required' } : { message })
  }
  // What is wrong with a part says it better than what is wrong with the whole.
  const paths = [...problems.keys()]
  for (const path of paths) if (paths.some((inner) => inner.startsWith(`${path}.`))) problems.delete(path)
  const reading = { step, problems }
  readings.set(typed, reading)
  return reading
}

export const isIncomplete = (line: Line): boolean => line.step !== undefined && readLine(line).problems.size > 0

function parameterOf({ choices, label, default: given, ...rest }: TaskParameter): TaskParameter {
  const isNumber = rest.type === 'number' && given !== '' && Number.isFinite(Number(given))
  const listed = [...new Set(choices?.map((choice) => choice.trim()).filter(Boolean))]
  return {
    ...rest,
    label: label || undefined,
    choices: rest.type === 'select' ? listed : undefined,
    default: isNumber ? Number(given) : given === '' && rest.type !== 'text' && rest.type ? undefined : given,
  }
}

/** It is checked when it is saved or played. */
export function taskOf(id: string, { title, description, parameters, lines }: TaskDraft): SavedTask {
  const steps = stepsOf(lines, (line) => readLine(line).step)
  const task = { format: TASK_FORMAT, id, title, description, parameters: parameters.map(parameterOf), steps }
  // As JSON it loses what is undefined.
  return JSON.parse(JSON.stringify(task))
}
