import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fillArguments } from '../../runs/steps/placeholders'
import { Examples } from './examples'

const examplesOf = (values: Record<string, string>): Examples =>
  new Examples(
    Object.entries(values).map(([name, value]) => ({ name, value })),
    () => expect.unreachable(),
  )

const texts = (minLength: number) =>
  fc.string({
    unit: fc.constantFrom('{{', '}}', '{', '}', '!', 'who', 'today', 'Ada', '李', ' ', ':', '.', '1'),
    minLength,
  })

test('with its examples as input, a step types what was typed', async () => {
  const property = fc.property(texts(0), texts(1), texts(0), (before, who, after) => {
    const typed = before + who + after
    const text = examplesOf({ who }).inText(typed, '')
    const scope = { values: { who }, secret: String, date: () => undefined }
    expect(fillArguments('fillInput', { text }, scope)).toEqual({ text: typed })
  })
  await fc.assert(property, { seed: 7, numRuns: 400 })
})

test.each([
  ['Dear Ada, not Adam or Canada', { who: 'Ada' }, 'Dear {{who}}, not Adam or Canada'],
  ['给张三的信', { who: '张三' }, '给{{who}}的信'],
  ['100, 1,100 and 100.5', { sum: '100' }, '{{sum}}, 1,100 and 100.5'],
  ['Ada Lee and Ada', { first: 'Ada', full: 'Ada Lee' }, '{{full}} and {{first}}'],
  ['2 of 2', { count: '2' }, '2 of 2'],
])('in the text %s', (text, values, written) => expect(examplesOf(values).inText(text, '')).toBe(written))

test.each([
  ['https://shop.example/shop?q=shop', { name: 'shop' }, 'https://shop.example/{{name}}?q={{name}}'],
  ['https://a.example/?q=%E6%9D%8E+a%26b', { q: '李 a&b' }, 'https://a.example/?q={{q}}'],
  ['https://a.example/%E6%9D%8E%20%E5%9B%9B/x', { q: '李 四' }, 'https://a.example/{{q}}/x'],
  ['http://127.0.0.1:81/orders/1/v1', { id: '1' }, 'http://127.0.0.1:81/orders/{{id}}/v1'],
  ['https://a.example/?page=1&id=1', { id: '1' }, 'https://a.example/?page=1&id={{id}}'],
  ['https://a.example/orders', { site: 'https://a.example' }, '{{site}}/orders'],
  ['https://a.example/?day=2027%2F01%2F08', { day: '2027/01/08' }, 'https://a.example/?day={{day}}'],
])('in the address %s', (url, values, written) => expect(examplesOf(values).inAddress(url)).toBe(written))

test('a script keeps its code, and never a password', () => {
  const all = [
    { name: 'who', value: 'name' },
    { name: 'key', value: 'fern-Ladder', isSecret: true },
  ]
  expect(new Examples(all, () => expect.unreachable()).inScript(`go(name, 'name', "key=fern-Ladder")`)).toBe(
    `go(name, '{{who}}', "key={{key}}")`,
  )
})

test.each([
  ['text=Order 1001', 'text=Order {{id}}'],
  ['tr[data-id="1001"] .c-1001', 'tr[data-id="{{id}}"] .c-1001'],
  ['input[value=1001]', 'input[value={{id}}]'],
  ['#row-1001 > button', '#row-{{id}} > button'],
  ['xpath=//tr[td="1001"]//a[@title="x"]', 'xpath=//tr[td="{{id}}"]//a[@title="x"]'],
])('in the selector %s', (selector, written) => expect(examplesOf({ id: '1001' }).inSelector(selector)).toBe(written))
