/** The ways into a run. */
import type { Run } from '../../shared/runs'
import { batchIdOf, openBatch } from '../batches/state'
import { send } from '../common/notices'
import { openHand } from '../hand/state'
import { desktopAtom, noteRuns, placeAtom, store, type TemplateRequest, templateDialogAtom } from '../state'

export const openRun = ({ id }: Run): void => store.set(placeAtom, (place) => ({ ...place, isTour: false, runId: id }))

/** A script has no form, and nor have a few steps that were played by themselves. */
export const canRunAgain = ({ kind, hand }: Run): boolean => kind !== 'script' && hand !== undefined

export function openStartedRun(run: Run): void {
  // What the window has heard of it meanwhile is newer.
  noteRuns([run], { onlyNew: true })
  openRun(run)
}

/** Shows the Space that a run worked in, if that is still there. */
export async function showSpaceOf({ spaceId }: Run, url?: string): Promise<void> {
  const space = store.get(desktopAtom).spaces.find(({ id }) => id === spaceId)
  if (space) await send('showSpace', { spaceId: space.id, url })
}

/** Opens the form of a run's template or Hand, filled in as it was. */
export async function editRun(run: Run, where: Pick<TemplateRequest, 'field' | 'repick'> = {}): Promise<void> {
  const [input] = await Promise.all([
    send('runInput', { runId: run.id }),
    showSpaceOf(run, where.repick ? run.url : undefined),
  ])
  const batchId = batchIdOf(input)
  if (batchId) openBatch(batchId)
  else if (run.kind === 'template') store.set(templateDialogAtom, { id: run.name, input, ...where })
  else openHand(run.name, { input, ...where })
}

export async function runAgain(run: Run, { moreTime = false } = {}): Promise<void> {
  if (batchIdOf(await send('runInput', { runId: run.id }))) return editRun(run)
  const again = await send('runAgain', { runId: run.id, moreTime })
  if (again === 'needsInput') await editRun(run)
  else if (again) openStartedRun(again)
}

export async function startTour(): Promise<void> {
  const run = await send('startTour', {})
  if (!run) return
  openStartedRun(run)
  store.set(placeAtom, { section: 'hands', runId: run.id, isTour: true })
  await send('setPreferences', { tourOffered: true })
}
