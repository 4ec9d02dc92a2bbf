import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decimalMarkOf, decimalMarkOfPage, readNumber } from './numbers'

const read = (text: string, locale?: string): unknown => {
  const { value, problem } = readNumber(text, decimalMarkOf(locale))
  return value ?? problem
}

test.each<[string, string | undefined, unknown]>([
  ['1.299,00 €', undefined, 1299],
  ['1 299,00', undefined, 1299],
  ['1\u202f299,50\u00a0€', 'fr', 1299.5],
  ['¥1,299', undefined, 1299],
  ['￥１，２９９', undefined, 1299],
  ['$1,299', 'de', 1299],
  ['1.249 €', 'de', 1249],
  ['1,249 €', 'de', 1.249],
  ['$3.459', 'en', 3.459],
  ['R$ 5,299', 'pt-BR', 5.299],
  ["CHF 1'299.90", 'de-CH', 1299.9],
  ['₹1,23,456.50', 'en-IN', 123_456.5],
  ['1.299,- €', 'de', 1299],
  ['19,99 €', 'en', 19.99],
  ['0,125', 'en', 0.125],
  ['$.99', 'en', 0.99],
  ['Rs.1,299', 'en', 1299],
  ['1.2万', 'zh', 12_000],
  ['已售3万5000件', 'zh', 35_000],
  ['1万2千', 'zh', 12_000],
  ['1.13亿', 'zh', 113_000_000],
  ['5千克', 'zh', 5],
  ['4.1k stars', 'en', 4100],
  ['5 kg', 'en', 5],
  ['12kWh', 'en', 12],
  ['2,5 Mio. €', 'de', 2_500_000],
  ['-12.5 °C', 'en', -12.5],
  ['−1.299,00 €', 'de', -1299],
  ['-$5.00', 'en', -5],
  ['€ -5,00', 'nl', -5],
  ['($1,200.00)', 'en', -1200],
  ['1.200,00-', 'de', -1200],
  ['余额-35.5元', 'zh', -35.5],
  ['Inbox (3)', 'en', 3],
  ['Price - $12', 'en', 12],
  ['SKU-12', 'en', 12],
  ['$19⁹⁹', 'en', 19.99],
  ['$1,299.\n⁹⁹', undefined, 1299.99],
  ['1.299⁹⁵ €', undefined, 1299.95],
  ['$1,299\n.\n⁹⁹', 'en', 1299.99],
  ['$19.99¹', 'en', 19.99],
  ['$\n19\n.99', 'en', 19.99],
  ['85 m²', 'en', 85],
  ['$19.99 $19.99', 'en', 19.99],
  ['$15 (25% off)', 'en', 15],
  ['Was $20 Now $15', 'en', 15],
  ['原价¥199 现价¥99', 'zh', 99],
  ['Only 3 left at 9,50 €', 'de', 9.5],
  ['١٢٣٫٥', 'ar', 123.5],
  ['1.299', undefined, 'unclear'],
  ['1,299 €', undefined, 'unclear'],
  ['1.2.2024', 'de', 'unclear'],
  ['$10 – $20', 'en', 'several'],
  ['4.5 out of 5', 'en', 'several'],
  ['Sold out', 'en', 'none'],
])('%j in %s is %s', (text, locale, expected) => expect(read(text, locale)).toBe(expected))

test('any amount is read back as its language writes it', async () => {
  const locales = [
    'en',
    'de',
    'fr',
    'zh',
    'ja',
    'ru',
    'pt-BR',
    'de-CH',
    'en-IN',
    'sv',
    'nl',
    'es',
    'it',
    'pl',
    'tr',
    'ko',
  ]
  const amount = fc.integer({ min: -1e11, max: 1e11 }).map((cents) => cents / 100)
  const style = fc.constantFrom(
    {},
    { style: 'currency', currency: 'EUR' } as const,
    { style: 'currency', currency: 'USD' } as const,
  )
  const isReadBack = (value: number, locale: string, options: Intl.NumberFormatOptions): void => {
    expect(read(value.toLocaleString(locale, options), locale)).toBe(value)
  }
  await fc.assert(fc.property(amount, fc.constantFrom(...locales), style, isReadBack), { seed: 1, numRuns: 1000 })
})

test("a page's amounts count for more than the language that it declares", () => {
  expect(decimalMarkOfPage('1.249 € Versand 4,90 €', 'en')).toBe(',')
  expect(decimalMarkOfPage('1.249 € Version 2.5', 'de_DE')).toBe(',')
  expect(decimalMarkOfPage('1,299 items in stock', undefined)).toBe('.')
  expect(decimalMarkOfPage('1.249 €', 'no such language')).toBeUndefined()
})
