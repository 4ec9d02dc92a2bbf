import { afterEach, expect, test, vi } from 'vitest'
import { REPORT } from '../../shared/session-storage'
import { watch } from './watch'

const items = new Map([['token', 'first']])
vi.mock('./items', () => ({ itemsOf: () => new Map(items) }))
vi.mock('./ancestors', () => ({ isOutermost: () => true, topOrigin: () => origin }))

afterEach(() => void vi.useRealTimers().unstubAllGlobals())

test('a look that the machine held up does not put off the next', () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  let now = 0
  const reports: string[] = []
  const events = { addEventListener() {} }
  const page = { origin: 'https://shop.example', sessionStorage: {}, navigation: events, ...events }
  const world = { self: { [REPORT]: (json: string) => reports.push(json) }, performance: { now: () => (now += 300) } }
  for (const [name, value] of Object.entries({ ...page, ...world })) vi.stubGlobal(name, value)
  watch()
  vi.advanceTimersByTime(500)
  items.set('token', 'second')
  vi.advanceTimersByTime(500)
  expect(reports.at(-1)).toContain('second')
  vi.advanceTimersByTime(60_000)
  items.set('token', 'after a quiet minute')
  vi.advanceTimersByTime(1250)
  expect(reports.at(-1)).toContain('after a quiet minute')
})
