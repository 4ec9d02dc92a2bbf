import { expect, test } from 'vitest'
import { datesFrom } from './dates'

test.each([
  ['2027-01-03T17:00Z', 'Asia/Shanghai', '2027-01-04', '2027-01-03', '2027-01-01'],
  ['2027-01-03T17:00Z', 'America/Los_Angeles', '2027-01-03', '2027-01-02', '2026-12-31'],
  // The day before had 23 hours.
  ['2027-03-28T22:30Z', 'Europe/Berlin', '2027-03-29', '2027-03-28', '2027-01-01'],
])('the dates at %s in %s', async (now, timezone, ...expected) => {
  const date = await datesFrom(new Date(now), Date.parse('2027-01-01T01:00Z'), timezone)
  expect(['today', 'yesterday', 'lastSuccess'].map((name) => date(name))).toEqual(expected)
})
