import { type ErrorData, toErrorData } from '../../shared/errors'
import type { Who } from '../../shared/gate'
import { describeAsk } from '../../shared/gate-wording'
import type { Task } from '../../shared/hands'
import type { ScheduleWait } from '../../shared/schedules'
import type { Spaces } from '../browser/spaces'
import type { CallContext } from '../commands/call'
import type { Dispatcher } from '../commands/dispatcher'
import type { Gate } from '../gate/gate'
import { Job } from '../gate/job'
import { waitForPerson } from '../gate/waiting'
import type { Hands } from '../hands/hands'
import { mayChangeSite } from '../hands/signed-out'
import type { Runs } from '../runs/runs'
import type { Turn } from './job'
import type { ScheduleRecord } from './schedule-store'

export interface RunParts {
  dispatcher: Dispatcher
  gate: Gate
  hands: Hands
  runs: Runs
  spaces: Spaces
}

export interface RunTerms {
  record: ScheduleRecord
  task(): Task
  turn: Turn
  /** Whether the risky steps that were approved with it count as approved for this run. */
  mayRisk: boolean
  /** Its `runId` or what it is `waiting` for has changed. */
  changed(): void
}

/** The same time a day earlier, on the calendar of that time zone. */
async function dayBefore(time: number, timezone: string | undefined): Promise<number> {
  const { TZDate } = await import('@date-fns/tz/date')
  const date = new TZDate(time, timezone)
  return date.setDate(date.getDate() - 1)
}

/** One run of a scheduled task, which knows whether it has acted and what it waits for. */
export class ScheduledRun {
  runId: string | undefined
  waiting: ScheduleWait | undefined
  /** It may have changed something, so nothing may repeat it unasked. */
  hasActed = false
  #urges = 0
  #tries = 0

  constructor(
    private readonly parts: RunParts,
    private readonly terms: RunTerms,
  ) {}

  /** Has it try again, if it waits for a sign-in. */
  urge(): void {
    this.#urges++
  }

  async perform(): Promise<{ output?: unknown; error?: ErrorData }> {
    try {
      return { output: await this.#perform() }
    } catch (error) {
      return { error: toErrorData(error) }
    }
  }

  async #perform(): Promise<unknown> {
    const { dispatcher, gate, hands } = this.parts
    const { record, turn, mayRisk, changed } = this.terms
    const { authority, timing, lastSuccess, firstTry = Date.now() } = record
    let goOn: (() => void) | undefined
    using job = new Job(undefined, {
      onWait: () => void (goOn = turn.standAside()),
      onResume: () => {
        goOn?.()
        this.#waitFor(undefined)
      },
    })
    const stopListening = [
      gate.control.events.on('handOff', ({ space, handOff }) => {
        if (handOff && this.#isOwn(handOff.who, space.id))
          this.#waitFor({ for: 'hand_off', tabId: handOff.tabId, message: handOff.message })
      }),
      gate.approvals.events.on('asked', ({ who, space, ask, tabId }) => {
        if (this.#isOwn(who, space?.id)) this.#waitFor({ for: 'approval', tabId, message: describeAsk(ask, space) })
      }),
    ]
    for (const stop of stopListening) job.onEnd(stop)
    using saved = dispatcher.actAs(mayRisk ? authority : { ...authority, risky: [] }, { signal: turn.signal, job })
    const context: CallContext = {
      ...saved,
      onCommand: (name) => void (this.hasActed ||= mayChangeSite(name)),
      untilSignedIn: (asker, url) => this.#untilSignedIn(asker, url),
    }
    return await hands.run(this.terms.task(), context, {
      trigger: 'schedule',
      timezone: timing.timezone,
      // If its first runs fail, the one that succeeds still begins where they would have.
      lastSuccess: lastSuccess ?? (await dayBefore(firstTry, timing.timezone)),
      approvedVersion: record.handVersion,
      onBegin: ({ id }) => {
        this.runId = id
        changed()
      },
    })
  }

  async #untilSignedIn(asker: CallContext, url: string): Promise<void> {
    const { untilLoginChanges } = await import('./login-watch')
    const { space, heldTab } = asker.cursor
    asker.reporter.log({ level: 'warn', message: `The site asks to sign in (${url}).` })
    const urges = this.#urges
    const isUrged = (): boolean => this.#urges > urges
    const why = `Waiting for the person to sign in to ${URL.parse(url)?.host} in Space "${space.name}".`
    await waitForPerson(asker, why, (signal) => {
      this.#waitFor({ for: 'sign_in', url })
      return untilLoginChanges({ ...this.parts, space, tries: this.#tries++, signal, isUrged }, heldTab)
    })
  }

  #isOwn({ through: [first] }: Who, spaceId: string | undefined): boolean {
    const { name, spaceId: own } = this.terms.record.authority
    return first?.kind === 'schedule' && first.name === name && spaceId === own
  }

  #waitFor(wait: ScheduleWait | undefined): void {
    this.waiting = wait
    this.terms.changed()
  }
}
