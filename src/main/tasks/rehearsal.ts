import type { ArgsOf } from '../../shared/commands/catalogue'
import { HandError } from '../../shared/errors'
import { formOf, type TaskOutput } from '../../shared/saved-tasks'
import { PLACEHOLDER } from '../../shared/steps'
import { checkTask } from '../../shared/task-schema'
import { flatSteps } from '../../shared/task-steps'
import { inputSchema } from '../../shared/template-parameters'
import { validate } from '../../shared/validate'
import type { Call } from '../commands/call'
import type { Browsing } from '../hands/browser/browsing'
import { passwordsIn } from '../hands/sensitive'
import type { Runs } from '../runs/runs'
import { playTask } from './play'

export interface RehearsalParts {
  runs: Runs
  browsing(): Promise<Browsing>
}

/** Plays some steps of a task in the caller's own tab and with the caller's own rights, as a script would. */
export async function rehearse(
  { runs, browsing: load }: RehearsalParts,
  { task: given, input, values, from, to }: ArgsOf<'playTaskSteps'>,
  { deadline, trail: _trail, ...caller }: Call,
): Promise<TaskOutput> {
  const task = checkTask(given)
  const all = flatSteps(task.steps)
  const [first, last] = [all[from], all[to ?? all.length - 1]]
  if (!first || !last || (to ?? from) < from)
    throw new HandError('invalid_input', `The task's steps go from 0 to ${all.length - 1}.`, { field: 'from' })
  const holds = (outer: string, path: string): boolean => `${path}.`.startsWith(`${outer}.`)
  const played = all.filter(
    ({ path }, index) => holds(path, first.path) || holds(last.path, path) || (index >= from && index <= (to ?? index)),
  )
  // The others are not played, and need neither their parameters nor their secrets.
  for (const placed of all) if (!played.includes(placed)) placed.step.disabled = true
  const text = JSON.stringify(played.map(({ step }) => ({ ...step, steps: 0, otherwise: 0 })))
  const used = new Set(Array.from(text.matchAll(PLACEHOLDER), ([, name = '']) => name.replace(/\..*/, '')))
  const parameters = formOf(task).filter(({ name }) => used.has(name))
  const needed = Object.fromEntries(
    Object.entries(input).filter(([name]) => parameters.some((one) => one.name === name)),
  )
  const checked = validate(inputSchema(parameters), needed, task.id)

  deadline.waitingFor('the steps to end')
  const browsing = await load()
  const player = await browsing.player(task.steps, { values: { ...values, ...checked }, field: 'steps' })
  const spec = { kind: 'template', name: task.id, input: needed, secrets: passwordsIn(parameters, needed) } as const
  return runs.execute({ ...caller, signal: deadline.signal }, spec, (context, run) =>
    browsing.inCallersTab(context, run, (visit) => playTask(task, player, { visit, run, from, to })),
  )
}
