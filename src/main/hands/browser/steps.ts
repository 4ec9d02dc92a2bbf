import { catalogue, specOf } from '../../../shared/commands/catalogue'
import { isRecord } from '../../../shared/dotted-paths'
import type { Step } from '../../../shared/steps'
import { validate } from '../../../shared/validate'
import type { RunControls } from '../../runs/live-run'
import type { Move, Player, PlayOptions } from '../../runs/steps/player'
import { pastSignIn } from '../signed-out'
import type { Job } from './job'
import { readWhenComplete } from './scraping'
import { checkSignedIn, checkStatus, explained } from './soundness'
import { stageOf } from './stage'
import type { Write } from './traffic'
import type { Visit } from './visit'

/** A longer timer may be about to remove the very message that is to be read. */
export const REACTION_TIMER_MS = 900

export interface Playing extends Pick<PlayOptions, 'values' | 'from' | 'to' | 'onStep' | 'onSkipped' | 'around'> {
  visit: Visit
  /** The steps before this index may lead to a sign-in page, since they are about to sign in. */
  signsInAt?: number
  run?: RunControls
}

/** Such steps may be meant for a sign-in form. */
export const fillsInAForm = (steps: readonly Step[]): boolean => steps.some(({ action }) => action === 'fillInput')

/** An `onStep` for steps that are the second half of a run. */
export const showingProgress =
  ({ visit, run }: Job, steps: readonly Step[]) =>
  (index: number): void => {
    run.playing(index)
    visit.progress(`Step ${index + 1} of ${steps.length}`, 50 + (50 * index) / steps.length)
  }

async function waitForList(visit: Visit, { args }: Move): Promise<void> {
  const input = validate(catalogue.extractList.args, args, 'extractList')
  await readWhenComplete(visit, async () => [await visit.peek('extractList', input)], { mayBeEmpty: true })
}

/** A dialog is left for the next step to answer. */
async function checkArrival(visit: Visit, askedFor: string | undefined, { maySignIn = false } = {}): Promise<void> {
  await visit.settle()
  if ((await visit.page()).page.dialog) return
  await checkStatus(visit)
  if (!maySignIn) await checkSignedIn(visit, { askedFor })
}

function reach(visit: Visit, url: string): Promise<void> {
  return pastSignIn(visit.context, async (_, isRepeat) => {
    if (isRepeat) await visit.call('gotoAndWait', { url, timeout: visit.navigationSeconds })
    await checkArrival(visit, url)
  })
}

/**
 * Plays a template's `actions`. Each page that they reach is waited for and checked, as the template's first is. What
 * an action set off is waited for before the page is read or left.
 */
export async function playActions(
  player: Player,
  { visit, run, signsInAt = 0, around: outer, ...options }: Playing,
): Promise<Record<string, unknown>> {
  let askedFor: string | undefined
  let mayBeReacting = false
  const writes: Write[] = []
  const stopListening = (await visit.page()).traffic.events.on('write', (write) => void writes.push(write))
  const awaitReaction = async (): Promise<void> => {
    if (mayBeReacting) await visit.settle({ timerLimitMs: REACTION_TIMER_MS })
    mayBeReacting = false
  }

  async function around(move: Move, play: () => Promise<unknown>): Promise<unknown> {
    const { group, effects } = specOf(move.action)
    if (move.action === 'extractList') await waitForList(visit, move)
    else if (group === 'Read' || group === 'Tabs') await awaitReaction()
    const { page, traffic } = await visit.page()
    const { navigations } = traffic
    const [from, written] = [askedFor ?? page.url, writes.length]
    const result = await explained(visit, from, play).catch(async (error: unknown) => {
      // A site that gives its sign-in page in place of a file.
      if (move.action === 'download' && !visit.context.signal.aborted) await checkSignedIn(visit, { askedFor: from })
      throw error
    })
    const hasLeft = traffic.navigations > navigations || (group === 'Tabs' && isRecord(result) && 'status' in result)
    mayBeReacting ||= group === 'Act' || move.action === 'switchTab' || effects.includes('runsCode')
    if (hasLeft && move.action !== 'download' && move.args.wait !== false) {
      askedFor = typeof move.args.url === 'string' ? move.args.url : traffic.askedFor
      const address = askedFor
      // What a step sent may or may not have counted. One that only led to an address can be made good by opening that.
      if (move.index < signsInAt) await checkArrival(visit, address, { maySignIn: true })
      else if (address && traffic.wasGet && (group === 'Tabs' || writes.length === written)) await reach(visit, address)
      else await checkArrival(visit, address)
      mayBeReacting = false
    }
    return result
  }

  const onHarmless = (index: number): void => run?.reveal(`actions.${index}.text`)
  const wrapped: typeof around = outer ? (move, play) => outer(move, () => around(move, play)) : around
  const stage = stageOf(visit, visit.context.cursor.tab, awaitReaction)
  const kept = await player.play(visit.context, { ...options, stage, around: wrapped, onHarmless })
  await awaitReaction()
  stopListening()
  await visit.closeAlerts()
  const origin = URL.parse((await checkStatus(visit)).url)?.origin
  const lost = writes.find(({ url, failure }) => failure && URL.parse(url)?.origin === origin)
  if (lost) visit.warn(`During the steps the page sent something to ${lost.url}, which failed: ${lost.failure}.`)
  return kept
}
