import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { linesOf, summaryOf } from '../wording'
import { byKey, compareRows } from './rows'
import { textDifference, wholeDifference } from './text-difference'
import { isSameText } from '../../../shared/ticking'

test.each([
  ['opened 3 minutes ago by ada', 'opened an hour ago by ada'],
  ['opened now by ada', 'opened 1 minute ago by ada'],
  ['Updated just now', 'Updated 2h 5m ago'],
  ['Sent 23 hours ago', 'Sent yesterday at 9:05'],
  ['Sent 6 days ago', 'Sent on Jan 3, 2027'],
  ['Ends in 5 minutes', 'Ends in 40 seconds'],
  ['发布于 3 分钟前', '发布于 1小时前'],
  ['刚刚更新', '半小时前更新'],
  ['昨天 12:30 下单', '1月5日 12:30 下单'],
  ['vor 3 Minuten', 'vor einer Stunde'],
  ['Two\nlines', 'Two lines'],
])('%j to %j is no change', (before, after) => expect(isSameText(before, after)).toBe(true))

test.each([
  ['3 orders, 2 minutes ago', '4 orders, 3 minutes ago'],
  ['Ships in 3 days', 'Ships in 10 days'],
  ['3天后发货', '7天后发货'],
  ['Takes 3 minutes', 'Takes 4 minutes'],
  ['Due Jan 3', 'Due Jan 4'],
  ['Delivery today', 'Delivery Jan 5'],
  ['Open today', 'Open tomorrow'],
  ['Made in 2024', 'Made in 2025'],
  ['请于1月5日前付款', '请于1月8日前付款'],
  ['2026年前有效', '2027年前有效'],
  ['9:00', '9:05'],
])('%j to %j is a change', (before, after) => expect(isSameText(before, after)).toBe(false))

test('a difference is in words, in Chinese too, and leaves ticking times alone', () => {
  const difference = textDifference('标题\n订单已经付款，3 分钟前\nEnd', '标题\n订单已经取消，5 分钟前\nEnd')
  expect(difference.filter(({ kind }) => kind !== 'same')).toEqual([
    { kind: 'removed', text: '付款' },
    { kind: 'added', text: '取消' },
  ])
  expect(summaryOf({ difference }, undefined)).toBe('付款 → 取消')
})

test('an alert has each line that came, went or changed', () => {
  const difference = textDifference('Orders\nGone\nSame\n3 open of 9\nEnd', 'Orders\nSame\n4 open of 8\nEnd\nNew')
  expect(linesOf({ difference })).toEqual(['− Gone', '− 3 open of 9', '+ 4 open of 8', '+ New'])
})

test('a difference gives both texts back', async () => {
  const text = fc
    .array(fc.constantFrom('a', 'word ', '\n', '订单', '1,299', ' ', '😀'), { maxLength: 40 })
    .map((parts) => parts.join(''))
  const givesBack = (before: string, after: string): void => {
    const side = (without: string): string =>
      wholeDifference(before, after)
        .flatMap((part) => (part.kind === without ? [] : part.text))
        .join('')
    expect([side('added'), side('removed')]).toEqual([`${before}\n`, `${after}\n`])
  }
  await fc.assert(fc.property(text, text, givesBack), { seed: 1 })
})

test('a huge difference is kept within bounds', () => {
  const page = (word: string): string => Array.from({ length: 20_000 }, (_, line) => `${word} ${line}`).join('\n')
  expect(JSON.stringify(textDifference(page('old'), page('new'))).length).toBeLessThan(50_000)
})

test('rows are compared by key, whatever their order', async () => {
  const stock = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', '__proto__'), fc.constantFrom('1', '2'))
  const findsAll = (before: Record<string, string>, after: Record<string, string>): void => {
    const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after).reverse())]
    const rows = (items: Map<string, string>) => Array.from(items, ([name, count]) => ({ name, count }))
    const { added, removed, changed } = compareRows(rows(old), rows(now), ['name'])
    expect(added).toEqual(rows(now).filter(({ name }) => !old.has(name)))
    expect(removed).toEqual(rows(old).filter(({ name }) => !now.has(name)))
    expect(changed.map(({ key, cells }) => [key, cells.count])).toEqual(
      [...now].flatMap(([name, count]) =>
        old.has(name) && old.get(name) !== count ? [[name, { old: old.get(name), new: count }]] : [],
      ),
    )
  }
  await fc.assert(fc.property(stock, stock, findsAll), { seed: 1 })
})

test('a row that was pushed to the next page is no duplicate, and any other twin is', () => {
  const row = (id: string, price = '1') => ({ cells: { id, price } })
  expect(
    byKey(
      [
        [row('a'), row('b')],
        [row('b'), row('c')],
      ],
      ['id'],
    ).size,
  ).toBe(3)
  expect(() => byKey([[row('a'), row('a')]], ['id'])).toThrow('Several rows have the key "a"')
  expect(() => byKey([[row('a')], [row('a', '2')]], ['id'])).toThrow('Several rows')
})
