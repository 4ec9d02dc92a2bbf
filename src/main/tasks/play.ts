import { isText } from '../../shared/dotted-paths'
import type { SavedTask, TaskOutput } from '../../shared/saved-tasks'
import { secretsIn } from '../../shared/secrets'
import { PLACEHOLDER } from '../../shared/steps'
import { flatSteps } from '../../shared/task-steps'
import { browserConfig } from '../hands/browser/job'
import { checkStatus } from '../hands/browser/soundness'
import { playActions } from '../hands/browser/steps'
import type { Visit } from '../hands/browser/visit'
import type { HandJob } from '../hands/definition'
import type { RunControls } from '../runs/live-run'
import type { Player } from '../runs/steps/player'
import { Submissions } from './submissions'

interface Playback {
  visit: Visit
  run: RunControls
  from?: number
  to?: number
}

/** The last step that types a secret. */
function signInIndex({ parameters, steps }: SavedTask): number {
  const secrets = parameters.filter(({ type }) => type === 'secret').map(({ name }) => name)
  const isSecret = ([, name = '']: RegExpMatchArray): boolean => name.startsWith('secret.') || secrets.includes(name)
  return flatSteps(steps).findLastIndex(({ step, isOn }) => {
    const text = isOn && 'text' in step ? step.text : undefined
    return isText(text) ? text.matchAll(PLACEHOLDER).some(isSecret) : secretsIn(text).length > 0
  })
}

/** Plays a task's steps in a visit's tab. */
export async function playTask(task: SavedTask, player: Player, playback: Playback): Promise<TaskOutput> {
  const { visit, run, from, to } = playback
  const count = flatSteps(task.steps).length
  const skipped: TaskOutput['skipped'] = []
  using submissions = new Submissions(visit, task.steps)
  const values = await playActions(player, {
    visit,
    signsInAt: signInIndex(task),
    around: (move, play) => submissions.around(move, play),
    from,
    to,
    onStep(index) {
      run.playing(index)
      visit.progress(`Step ${index + 1} of ${count}`, (100 * index) / count)
    },
    onSkipped: (index, { message }) => skipped.push({ step: index + 1, error: message }),
  })
  return { ...(await checkStatus(visit)), values, ...(skipped.length > 0 && { skipped }) }
}

export async function playInOwnTabs(
  task: SavedTask,
  input: Record<string, unknown>,
  job: HandJob,
): Promise<TaskOutput> {
  const { context, run, browsing, timezone, lastSuccess, keepsLastTab: keepLast } = job
  const player = await browsing.player(task.steps, { values: input, field: 'steps', timezone, lastSuccess })
  const options = { navigationSeconds: browserConfig.parse(job.config).timeout, keepLast, run }
  const output = await browsing.inOwnTabs(context, options, (visit) => playTask(task, player, { visit, run }))
  const shown = Object.entries(output.values).filter(([name]) => !name.startsWith('_'))
  return { ...output, values: Object.fromEntries(shown) }
}
