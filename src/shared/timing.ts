import { Cron } from 'croner'
import { HandError } from './errors'
import type { Timing } from './schedules'

// As in cron itself, a list of hours names fixed times, which daylight saving neither skips nor repeats.
const CRON_OPTIONS = { fixedTimeRule: 'no-wildcard', sloppyRanges: true } as const
const CRON_REMEDY = 'Give minute, hour, day, month and weekday, such as "0 9 * * MON-FRI".'

const invalid = (field: string, message: string, remedy: string): HandError =>
  new HandError('invalid_input', message, { field, remedy })

/** The first time after `after`, in Unix milliseconds. It is `Infinity` when none is left. */
export function nextTime({ interval, cron = '', timezone }: Timing, after: number): number {
  if (interval !== undefined) return after + Math.round(interval * 1000)
  return new Cron(cron, { ...CRON_OPTIONS, timezone }).nextRun(new Date(after))?.getTime() ?? Infinity
}

export function nextTimes(timing: Timing, after: number, count: number): number[] {
  const next = count > 0 ? nextTime(timing, after) : Infinity
  return next === Infinity ? [] : [next, ...nextTimes(timing, next, count - 1)]
}

function checkZone(timeZone: string): void {
  try {
    Intl.DateTimeFormat('en', { timeZone })
  } catch {
    const remedy = 'Give a name such as Asia/Shanghai or Europe/Berlin.'
    throw invalid('timezone', `There is no time zone named ${timeZone}.`, remedy)
  }
}

/** The timing in `input` and nothing else. It throws `invalid_input` for one that would never run. */
export function checkTiming({ interval, cron, timezone }: Timing, now = Date.now()): Timing {
  if (timezone !== undefined) checkZone(timezone)
  const zone = timezone === undefined ? {} : { timezone }
  if (cron === undefined && interval !== undefined) return { interval, ...zone }
  if (cron === undefined || interval !== undefined) {
    const remedy = 'Give "interval": 3600 for every hour, or "cron": "0 9 * * *" for nine each morning.'
    throw invalid('interval', `Give either interval or cron${cron ? ', not both' : ''}.`, remedy)
  }
  // croner would read a text with a colon as one date.
  const { valid, field } = cron.includes(':') ? { valid: false, field: undefined } : faultOf(cron)
  if (!valid) {
    const place = field ? ` Its ${field === 'dayOfWeek' ? 'weekday' : field} is wrong.` : ''
    throw invalid('cron', `"${cron}" is not a cron expression.${place}`, CRON_REMEDY)
  }
  if (nextTime({ cron, timezone }, now) === Infinity) throw invalid('cron', `"${cron}" never comes.`, CRON_REMEDY)
  return { cron, ...zone }
}

const faultOf = (cron: string): { valid: boolean; field?: string } => Cron.validate(cron, CRON_OPTIONS)
