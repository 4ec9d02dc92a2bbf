import { setImmediate as settle } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { Slots } from './slots'
import { Turn } from './turn'

const { signal } = new AbortController()

it('keeps its slot while any row works, and gets one back before runs that have not begun', async () => {
  const slots = new Slots(1)
  const order: string[] = []
  const turnOf = (name: string) => new Turn(slots, signal, (isQueued) => !isQueued && order.push(name))
  const [batch, second, third] = [turnOf('batch'), turnOf('second'), turnOf('third')]
  await batch.hold()
  const [resting, working] = [batch.lane(), batch.lane()]
  void second.hold()
  void third.hold()
  order.length = 0
  resting.rest()
  await settle()
  expect(order).toEqual([])
  working[Symbol.dispose]()
  await settle()
  const resumed = resting.resume()
  second[Symbol.dispose]()
  await resumed
  expect(order).toEqual(['second', 'batch'])
})
