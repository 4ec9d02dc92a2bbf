import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import type { CommandName } from '../../../shared/commands/catalogue'
import { datesFrom } from './dates'
import { checkPlaceholders, fillArguments, type Scope } from './placeholders'

const date = await datesFrom(new Date(2027, 2, 1, 9), new Date(2027, 1, 26, 9).getTime())
const secret = (name: string): string => (name === 'SHOP' ? 'tulip {{v}}' : expect.fail(`no secret named ${name}`))
const scopeWith = (v: unknown): Scope => ({ values: { v, other: 'other' }, date, secret })
const fill = (action: CommandName, args: object, v?: unknown) => fillArguments(action, args, scopeWith(v))

const pieces = fc.constantFrom(...'"\'`\\/*\n;)]}&#?% a张', '${1}', '{{other}}', '{{secret.SHOP}}', '$&', '../', '*/')
const texts = fc.string({ unit: pieces, maxLength: 12 })
const forAnyText = (check: (text: string) => void): Promise<void> =>
  fc.assert(
    fc.property(texts, (text) => void check(text)),
    { seed: 1 },
  )

describe('a placeholder', () => {
  it('is filled in once', () => {
    return forAnyText((v) => expect(fill('fillInput', { text: '<{{v}}>' }, v)).toEqual({ text: `<${v}>` }))
  })

  it.each(['{{v}}', '"{{v}}"', "'{{v}}'", '`{{v}}`', '`${ {{v}} }`', '/* {{v}} */ {{v}}', '// {{v}}\n{{v}}'])(
    'stays a value in the script %j',
    (source) => {
      return forAnyText((v) => expect(runInNewContext(String(fill('js', { source }, v).source))).toBe(v))
    },
  )

  it('stays one component of an address', () => {
    return forAnyText((v) => {
      const url = new URL(String(fill('gotoAndWait', { url: 'https://shop.test/find?q={{v}}&page=1' }, v).url))
      expect(Object.fromEntries(url.searchParams)).toEqual({ q: v, page: '1' })
    })
  })

  it('stays one name in a path', () => {
    return forAnyText((v) => expect(fill('printPdf', { path: 'out/{{v}}.pdf' }, v).path).toMatch(/^out\/[^/\\]+\.pdf$/))
  })

  it.each([
    ['[data-name="{{v}}"]', 'a"], b', '[data-name="a\\"], b"]'],
    ['#{{v}}', '1,a', '#\\31 \\2c a'],
    ['li:nth-child({{v}})', 2, 'li:nth-child(2)'],
    ['text={{v}} now', 'Say "hi"', 'text=Say "hi" now'],
    ['xpath=//a[.={{v}}]', 'a"b', `xpath=//a[.=concat("", "a", '"', "b")]`],
  ])('is quoted for the selector %s', (target, v, filled) => {
    expect(fill('click', { target }, v)).toEqual({ target: filled })
  })

  it('keeps its type where it stands alone, and reaches into results', () => {
    expect(fill('setChecked', { target: '{{v.0.id}}', on: '{{v.0.on}}' }, [{ id: '#a', on: false }])).toEqual({
      target: '#a',
      on: false,
    })
  })

  it('leaves a secret that is typed a name, and gives the value for any other use', () => {
    expect(fill('fillInput', { text: '{{v}}-{{secret.SHOP}}' }, 7).text).toEqual({ join: ['7-', { secret: 'SHOP' }] })
    expect(fill('fillInput', { text: { secret: 'SHOP' } }).text).toEqual({ secret: 'SHOP' })
    expect(fill('selectOption', { labelOrValue: { secret: 'SHOP' } }).labelOrValue).toBe('tulip {{v}}')
  })

  it("does not take a page's data for the name of a secret", () => {
    expect(fill('fillInput', { text: '{{v}}' }, { secret: 'SHOP' }).text).toBe('{"secret":"SHOP"}')
  })

  it('gives dates', () => {
    const text = '{{today}} {{yesterday:yyyy/MM/dd}} {{lastSuccess:YYYY年M月D日}}'
    expect(fill('fillInput', { text }).text).toBe('2027-03-01 2027/02/28 2027年2月26日')
  })

  it.each([
    ['{{othre}}', /nothing has that name.*other/],
    ['{{constructor}}', /nothing has that name/],
    ['{{v:yyyy}}', /only a date takes a format/],
    ['{{secret.NONE}}', /no secret named NONE/],
  ])('%s is refused before anything is played', (text, cause) => {
    expect(() => checkPlaceholders({ text }, new Set(), scopeWith(1))).toThrow(cause)
  })
})
