import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { lettersOf } from '../../../shared/sign-texts'
import { cluesTo, isReworded, isSame, namesItsObject } from './wording'

test.each([
  ['Save', 'Save changes'],
  ['Sign in', 'Log in'],
  ['E-mail *', 'Your email address:'],
  ['Inbox (3)', 'Inbox (12)'],
  ['Checkout', 'Check out'],
  ['查 询', '搜索'],
  ['备注', '备注（选填）'],
])('%s may become %s, and back', (one, other) => {
  for (const [then, now] of [
    [one, other],
    [other, one],
  ] as const) {
    expect(isReworded(then, now)).toBe(true)
    expect(cluesTo(then).some((clue) => lettersOf(now).includes(clue))).toBe(true)
  }
})

test.each([
  ['Save', 'Save and publish'],
  ['Save', 'Save draft'],
  ['Delete', 'Delete all'],
  ['Delete order', 'Delete orders'],
  ['Cancel', 'Cancel order'],
  ['Follow', 'Unfollow'],
  ['Plan A', 'Plan'],
  ['C', 'C++'],
  ['+', '−'],
  ['1.5', '15'],
  ['-5', '5'],
  ['保存', '保存并发布'],
  ['通过', '不通过'],
  ['取消', '取消订单'],
])('%s is not %s', (one, other) => {
  expect(isReworded(one, other) || namesItsObject(one, other, 'All orders 订单')).toBe(false)
})

test('texts with different numbers are never taken for each other', async () => {
  const word = fc.constantFrom('Order ', '#', '订单', 'INV-', '')
  const differ = fc.property(word, fc.nat(20_000), fc.nat(20_000), (lead, one, other) => {
    const [then, now] = [lead + one, lead + other]
    expect(isSame(then, now) || isReworded(then, now)).toBe(one === other)
  })
  await fc.assert(differ, { seed: 7 })
})
