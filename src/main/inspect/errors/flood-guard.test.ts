import { afterEach, expect, test, vi } from 'vitest'
import { SessionTree } from '../../browser/sessions'
import { FloodGuard, type FloodOutlets } from './flood-guard'

afterEach(() => vi.useRealTimers())

function logging(phases: [seconds: number, eachSecond: number][], hold: FloodOutlets['hold'] = () => undefined) {
  vi.useFakeTimers()
  const done: string[] = []
  const tree = new SessionTree(async (method) => done.push(method))
  new FloodGuard({ note() {}, hold, end: () => done.push('end') }).follow(tree.root)
  for (const [seconds, eachSecond] of phases) {
    for (let tenth = 0; tenth < 10 * seconds; tenth++) {
      for (let line = 0; line < eachSecond / 10; line++) tree.receive('Runtime.consoleAPICalled', {})
      vi.advanceTimersByTime(100)
    }
  }
  return done
}

test('a talkative page and a burst are left alone', () => {
  expect(
    logging([
      [20, 900],
      [0.5, 50_000],
      [1, 10],
      [30, 0],
      [1, 10],
    ]),
  ).toEqual([])
})

test('a flood is muted, and the page is ended only if that does not help', () => {
  expect(
    logging([
      [3, 2000],
      [10, 10],
    ]),
  ).toEqual(['Runtime.evaluate'])
  expect(logging([[8, 2000]])).toEqual(['Runtime.evaluate', 'end'])
})

test('a page that can be held back gets longer, and is always let go', () => {
  const release = vi.fn()
  const hold = vi.fn(() => release)
  expect(logging([[20, 900]], hold)).toEqual([])
  expect(hold).not.toHaveBeenCalled()
  expect(logging([[14, 2000]], hold)).toEqual(['Runtime.evaluate'])
  expect(logging([[17, 2000]], hold)).toEqual(['Runtime.evaluate', 'end'])
  expect(hold).toHaveBeenCalled()
  expect(release).toHaveBeenCalledTimes(hold.mock.calls.length)
})
