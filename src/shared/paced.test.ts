import { afterEach, expect, test, vi } from 'vitest'
import { paced } from './paced'

afterEach(() => vi.useRealTimers())

test('the first call is served at once, a burst together, and the last one always', () => {
  vi.useFakeTimers({ now: 0 })
  const served: number[] = []
  const call = paced(100, () => served.push(Date.now()))
  for (const at of [0, 10, 20, 150, 500]) setTimeout(call, at)
  vi.runAllTimers()
  expect(served).toEqual([0, 100, 200, 500])
})
