/** A timing as plain choices, and in words. */
import i18next from 'i18next'
import { type ErrorData, toErrorData } from '../../shared/errors'
import { type Timing, timingSchema } from '../../shared/schedules'
import { checkTiming } from '../../shared/timing'
import { validate } from '../../shared/validate'

export const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 }
export type Unit = keyof typeof UNITS
export const UNIT_NAMES: Unit[] = ['second', 'minute', 'hour', 'day']

/** The largest unit that divides it. */
export const unitOf = (seconds: number): Unit => UNIT_NAMES.findLast((unit) => seconds % UNITS[unit] === 0) ?? 'second'

/** The cron expressions that need no cron to say. Sunday is 0, and a month's last day is `L`. */
export interface Calendar {
  repeat: 'daily' | 'weekdays' | 'weekly' | 'monthly'
  time: string
  weekday: string
  day: string
}

export const USUAL_CALENDAR: Calendar = { repeat: 'daily', time: '09:00', weekday: '1', day: '1' }

const PLAIN_CRON = /^([0-5]?\d) ([01]?\d|2[0-3]) (?:\* \* (\*|1-5|MON-FRI|[0-6])|([1-9]|1\d|2[0-8]|L) \* \*)$/i

export function calendarOf(cron = ''): Calendar | undefined {
  const [, minute, hour, weekday = '', day] = PLAIN_CRON.exec(cron) ?? []
  if (!minute || !hour) return undefined
  const base = { ...USUAL_CALENDAR, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` }
  if (day) return { ...base, repeat: 'monthly', day: day.toUpperCase() }
  if (weekday === '*') return base
  return weekday.length > 1 ? { ...base, repeat: 'weekdays' } : { ...base, repeat: 'weekly', weekday }
}

export function cronOf({ repeat, time, weekday, day }: Calendar): string {
  if (!time) return ''
  const [hour, minute] = time.split(':').map(Number)
  const days = { daily: '* * *', weekdays: '* * 1-5', weekly: `* * ${weekday}`, monthly: `${day} * *` }
  return `${minute} ${hour} ${days[repeat]}`
}

// The first of January 2023 was a Sunday.
export const weekdayName = (weekday: string): string =>
  new Date(2023, 0, 1 + Number(weekday)).toLocaleDateString(i18next.language, { weekday: 'long' })

export const dayName = (day: string): string =>
  day === 'L' ? i18next.t('schedules.timing.lastDay') : i18next.t('schedules.timing.nthDay', { day })

export const systemZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone

export function describeTiming({ interval, cron = '', timezone }: Timing): string {
  if (interval !== undefined) {
    const unit = unitOf(interval)
    const count = interval / UNITS[unit]
    return i18next.t(`schedules.timing.${count === 1 ? 'each' : 'every'}.${unit}`, { n: count })
  }
  const zone = timezone && timezone !== systemZone() ? ` (${timezone})` : ''
  const calendar = calendarOf(cron)
  if (!calendar) return cron + zone
  const { repeat, time, weekday, day } = calendar
  return i18next.t(`schedules.timing.at.${repeat}`, { time, weekday: weekdayName(weekday), day: dayName(day) }) + zone
}

/** Why it can't be saved, if it can't. */
export function timingFault(timing: Timing): ErrorData | undefined {
  try {
    return void checkTiming(validate(timingSchema, timing, 'timing'))
  } catch (error) {
    return toErrorData(error)
  }
}
