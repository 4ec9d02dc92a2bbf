import { weather } from '../monitors/weather.ts'
import { expect, test } from '../support/fixtures.ts'

test('a thousand checks give no false alert and miss none', async ({ hand, serve }) => {
  test.setTimeout(900_000)
  const { faults, ...counts } = await weather({ hand, serve }, 2, 250)
  console.log(counts)
  expect(faults).toEqual([])
  expect(counts.checks).toBe(1000)
})
