import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkTiming, nextTimes } from './timing'

test.each([
  [{}, 'either interval or cron'],
  [{ interval: 60, cron: '* * * * *' }, 'not both'],
  [{ cron: '61 * * * *' }, 'Its minute is wrong'],
  [{ cron: '0 9 * *' }, 'not a cron expression'],
  [{ cron: '2027-01-01T09:00' }, 'not a cron expression'],
  [{ cron: '0 9 30 2 *' }, 'never comes'],
  [{ interval: 60, timezone: 'Beijing' }, 'no time zone named Beijing'],
])('%j is refused', (timing, cause) => {
  expect(() => checkTiming(timing)).toThrow(cause)
})

test.each(['0 9 * * MON-FRI', '0  9\t* * 1-5', '0 9 * * mon-fri', '00 09 * * 1,2,3,4,5', '0 0 9 ? * MON-FRI'])(
  '%j skips the weekend',
  (cron) => {
    const timing = checkTiming({ cron, timezone: 'asia/shanghai' })
    const times = nextTimes(timing, Date.parse('2027-01-07T12:00Z'), 2)
    expect(times).toEqual([Date.parse('2027-01-08T01:00Z'), Date.parse('2027-01-11T01:00Z')])
  },
)

test('a daily time comes once on each day of the calendar, around a change of the clocks too', async () => {
  const changes = [
    ['America/New_York', '2027-03-14', '2027-11-07'],
    ['Europe/Berlin', '2027-03-28', '2027-10-31'],
    ['Australia/Lord_Howe', '2027-04-04', '2027-10-03'],
    ['America/Santiago', '2027-04-04', '2027-09-05'],
    ['Asia/Shanghai', '2027-03-14'],
  ].flatMap(([timezone = '', ...days]) => days.map((day) => ({ timezone, day })))
  const hours = fc.constantFrom(0, 1, 2, 3, 9, 23)
  const property = fc.property(fc.constantFrom(...changes), hours, fc.nat(59), ({ timezone, day }, hour, minute) => {
    const { format } = new Intl.DateTimeFormat('en-CA', { timeZone: timezone })
    const times = nextTimes({ cron: `${minute} ${hour} * * *`, timezone }, Date.parse(day) - 2 * 86_400_000, 5)
    const days = times.map((time) => Date.parse(format(time)) / 86_400_000)
    expect(days.map((each) => each - (days[0] ?? 0))).toEqual([0, 1, 2, 3, 4])
  })
  await fc.assert(property, { seed: 6, numRuns: 200 })
})
