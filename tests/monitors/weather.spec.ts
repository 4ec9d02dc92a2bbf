import { expect, test } from '../support/fixtures.ts'
import { weather } from './weather.ts'

test('through outages and slow loads, each change is told and nothing else @slow', async ({ hand, serve }) => {
  const { faults, changes, outages } = await weather({ hand, serve }, 1, 8)
  expect(faults).toEqual([])
  expect(Math.min(changes, outages)).toBeGreaterThan(2)
})
