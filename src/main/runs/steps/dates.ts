import type { Scope } from './placeholders'

/** The dates of a run that starts now, in that time zone or the system's. A first run's `lastSuccess` is yesterday. */
export async function datesFrom(now: Date, lastSuccess: number | undefined, timezone?: string): Promise<Scope['date']> {
  const [{ format }, { TZDate }] = await Promise.all([import('date-fns/format'), import('@date-fns/tz/date')])
  const at = (time: number): Date => (timezone ? new TZDate(time, timezone) : new Date(time))
  const yesterday = at(now.getTime())
  yesterday.setDate(yesterday.getDate() - 1)
  const dates = new Map([
    ['today', at(now.getTime())],
    ['yesterday', yesterday],
    ['lastSuccess', lastSuccess === undefined ? yesterday : at(lastSuccess)],
  ])
  return (name, pattern = 'yyyy-MM-dd') => {
    const date = dates.get(name)
    // People write YYYY-MM-DD, which would mean the week's year and the day of the year.
    const usual = pattern.replaceAll(/'[^']*'|[YD]/g, (part) => (part.length === 1 ? part.toLowerCase() : part))
    return date && format(date, usual)
  }
}
