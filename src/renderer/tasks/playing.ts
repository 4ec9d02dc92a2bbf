import type { RequestInput } from '../../shared/ipc'
import type { Run } from '../../shared/runs'
import { on, request } from '../bridge'

/** Plays steps on the page that a pane shows, and tells `onRun` of each change of their run. */
export async function playSteps(input: RequestInput<'playSteps'>, onRun: (run: Run) => void) {
  const askedAt = Date.now()
  let runId: string | undefined
  const stopListening = on('run', (run) => {
    if (run.caller === 'person' && run.name === input.task.id && run.startedAt >= askedAt) runId ??= run.id
    if (run.id === runId) onRun(run)
  })
  return request('playSteps', input).finally(stopListening)
}
