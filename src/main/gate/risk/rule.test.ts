import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { judge, riskOfName } from './rule'
import { riskySteps } from './steps'
import type { Voice } from './words'

/** Each line of a list is a model's label and a control's name. */
function measure(
  list: string,
  voice: Voice,
): { risky: number; harmless: number; misses: string[]; falseAlarms: string[] } {
  const lines = readFileSync(new URL(`names/${list}.tsv`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
  const names = (isRisky: boolean): string[] =>
    lines.filter((line) => line.startsWith('none\t') !== isRisky).map((line) => line.replace(/.*\t/, ''))
  return {
    risky: names(true).length,
    harmless: names(false).length,
    misses: names(true).filter((name) => !riskOfName(name, voice)),
    falseAlarms: names(false).filter((name) => riskOfName(name, voice)),
  }
}

test.each(['button', 'link'] as const)('the names that the rule was fitted to, as %ss', (voice) => {
  expect(measure('tuning', voice)).toMatchSnapshot()
})

// The rule is not fitted to this list, so that its figures in docs/security.md say how it does on new names.
test.each(['button', 'link'] as const)('names that were written after it, as %ss', (voice) => {
  expect(measure('held-out', voice)).toMatchSnapshot()
})

test('a yes is judged by the question that it answers', () => {
  const riskOf = (name: string, question: string) => judge({ role: 'button', names: [name], question })?.risk
  expect(riskOf('确 定', '此操作将永久删除该文件, 是否继续?')).toBe('delete')
  expect(riskOf('OK', 'Your card will be charged $20.')).toBe('pay')
  expect(riskOf('Yes', '確定要轉帳嗎？')).toBe('transfer')
  expect(riskOf('取消', '确定删除吗？')).toBeUndefined()
  expect(riskOf('确定', '删除成功')).toBeUndefined()
  expect(riskOf('OK', 'The file has been deleted.')).toBeUndefined()
  expect(riskOf('Continue', 'We will send a code to your phone.')).toBeUndefined()
  expect(riskOf('OK', 'Leave without saving?')).toBeUndefined()
})

test('a way to pay is a choice, and no payment', () => {
  for (const name of ['微信支付', 'Pay by card', 'Send me the newsletter'])
    expect(judge({ role: 'checkbox', names: [name] })).toBeUndefined()
  expect(judge({ role: 'switch', names: ['Send a copy to myself'] })).toBeUndefined()
  for (const name of ['Transfer', 'Refund', 'Post', '转账', '充值'])
    expect(judge({ role: 'option', names: [name] })).toBeUndefined()
  for (const name of ['Delete', '发布', 'Refund selected'])
    expect(judge({ role: 'option', names: [name] })).toBeDefined()
  expect(judge({ role: 'tab', names: ['退款'] })).toBeUndefined()
  expect(judge({ role: 'option', names: ['Move to Trash'] })?.risk).toBe('delete')
})

test("a link's headline is no order", () => {
  const names = ['Remove the old flag from the parser']
  expect([judge({ role: 'link', names }), judge({ role: 'button', names })?.risk]).toEqual([undefined, 'delete'])
  for (const name of ['Delete my account and all data', '永久删除账号及其全部数据'])
    expect(judge({ role: 'link', names: [name] })?.risk).toBe('delete')
  expect(judge({ role: 'clickable', names: ['Delete requests are kept for 30 days.'] })).toBeUndefined()
})

test('case, width, spacing and ornaments change nothing', async () => {
  const ornament = fc.constantFrom('', ' ', '\n', '→ ', '…', '✓', '\u00a0')
  const name = fc.constantFrom('Pay now', 'PAY NOW', 'Ｐａｙ ｎｏｗ', '立 即 支 付', '立即\u3000支付')
  await fc.assert(
    fc.property(ornament, name, ornament, (...parts) => riskOfName(parts.join('')) === 'pay'),
    { seed: 1 },
  )
})

test('steps are listed by what their targets say', () => {
  const risky = ['text=立即支付', 'role=button[name="Delete"]', '#pay', 'tr .btn-delete', 'xpath=//a[.="发布"]']
  const harmless = ['text=Payment history', '#next', '.delete-dialog .cancel', '@3', [1, 2]]
  const steps = [...risky, ...harmless].map((target) => ({ action: 'click', target }))
  expect(riskySteps([...steps, { action: 'readText', target: '#pay' }, null])).toEqual(steps.slice(0, risky.length))
  expect(riskySteps([{ action: 'selectOption', target: '#bulk', labelOrValue: 'Delete' }])).toHaveLength(1)
  expect(riskySteps([{ action: 'selectOption', target: '#kind', labelOrValue: '退款' }])).toEqual([])
})
