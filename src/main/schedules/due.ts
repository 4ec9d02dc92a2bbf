/** When a job is due next. */
import type { Timing } from '../../shared/schedules'
import { nextTime } from '../../shared/timing'

const MINUTE = 60_000
const MOST_SLOWED = 8
const LONGEST_BACK_OFF = 60 * MINUTE
const RETRY_AFTER = [2 * MINUTE, 15 * MINUTE]
/** As in cron itself, a clock that goes back by more than this was wrong, and what ran by it doesn't count. */
const CORRECTION = 180 * MINUTE

interface Ended {
  /** When it was due, if it ran for that reason. */
  dueAt?: number
  startedAt: number
  now: number
  failures: number
  retries?: boolean
}

function nextOnTime(timing: Timing, { dueAt, startedAt, now }: Ended): number {
  if (timing.interval === undefined) return nextTime(timing, Math.max(now, dueAt ?? now))
  const period = nextTime(timing, 0)
  // A run that began a little late keeps the beat, and a catch-up begins a new one.
  const beat = dueAt !== undefined && startedAt - dueAt < period / 2 ? dueAt : startedAt
  return beat + period > now ? beat + period : now + period
}

/** A frequent job that keeps failing slows down. A rare one that `retries` tries twice more before its next time. */
export function dueAfterRun(timing: Timing, ended: Ended): number {
  const { startedAt, now, failures, retries } = ended
  const onTime = nextOnTime(timing, ended)
  if (failures === 0) return onTime
  const slowed = (onTime - startedAt) * Math.min(2 ** (failures - 1), MOST_SLOWED)
  const earliest = startedAt + Math.min(slowed, LONGEST_BACK_OFF)
  const backedOff = timing.interval === undefined && earliest > onTime ? nextTime(timing, earliest - 1) : earliest
  const retryAt = now + ((retries && RETRY_AFTER[failures - 1]) || Infinity)
  return retryAt < onTime ? retryAt : Math.max(onTime, backedOff)
}

export function dueAfterClockWentBack(timing: Timing, dueAt: number, by: number, now: number): number {
  if (timing.interval !== undefined || dueAt <= now) return dueAt - by
  return by > CORRECTION ? nextTime(timing, now) : dueAt
}
