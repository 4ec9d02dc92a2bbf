/** Numbers as pages write them, in any language. What could be read in two ways is not read. */

export type DecimalMark = '.' | ','

/** A number, or why there is none. */
export type NumberReading = { value: number; problem?: undefined } | { value?: undefined; problem: NumberProblem }
export type NumberProblem = 'none' | 'several' | 'unclear'

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹'
/** Stands between a price and its raised cents. */
const RAISED = '\u02C8'
const POWERS: [words: string, power: number][] = [
  ['万亿|萬億|兆', 12],
  ['千万|千萬', 7],
  ['百万|百萬', 6],
  [' ?[亿億억]', 8],
  [' ?[万萬만]|w', 4],
  ['千(?![克米瓦卡])|[kK]| (?:thousand|Tsd|тыс)', 3],
  ['M| (?:[mM]illions?|Millionen|Mio|млн)', 6],
  ['B| ?bn| (?:[bB]illion|Mrd|млрд)', 9],
]
const UNIT = `(?:${POWERS.map(([words]) => words).join('|')})(?![a-zA-Z\\p{Script=Cyrillic}])`
const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|\b(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|[CH][AK]D|AUD|[SND][EOK]K|PLN|CZK|INR|BRL|kr|Rs|Rp)\b|zł|Kč|руб|[元円원块])`
const DIGITS = String.raw`\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\p{L}.\d])\.\d+`
const FIGURE = new RegExp(
  String.raw`(?<digits>${DIGITS})(?:[.,]? ?${RAISED}(?<cents>\d\d))?(?<exponent>e[+-]?\d{1,2}\b)?(?<unit>${UNIT})?`,
  'gu',
)
const MINUS_BEFORE = new RegExp(
  String.raw`(?:(?<![a-zA-Z\d])-(?:${CURRENCY} ?)?|${CURRENCY} ?- ?|[负負−] ?(?:${CURRENCY} ?)?)$`,
  'u',
)
const CURRENCY_BEFORE = new RegExp(String.raw`${CURRENCY}\.? ?[-−(]?$`, 'u')
const CURRENCY_AFTER = new RegExp(String.raw`^(?:[.,]-+)? ?${CURRENCY}(?! ?\d)`, 'u')
const BRACKET_BEFORE = new RegExp(String.raw`^ ?(?:${CURRENCY} ?)?\((?:${CURRENCY} ?)?$`, 'u')
const BRACKET_AFTER = new RegExp(String.raw`^(?: ?${CURRENCY})?\)(?: ?${CURRENCY})? ?$`, 'u')
/** No language that puts these signs first has a decimal comma. */
const POINT_CURRENCY = /(?:(?<!R)\$|[£¥₹₩]) ?[-−]?$/
const NOT_THE_PRICE =
  /(?:\b(?:was|save|rrp|msrp|uvp|statt|(?:list|regular|original) price)|原价|原價|划线价|市场价|已?省|立减)[\s:]*[^\d\s]{0,4}\s?$/i
const CONTEXT_CHARS = 30
const MAX_FIGURES = 200

export const raised = (text: string): string => text.replaceAll(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)))

/** With plain digits, spaces and signs. A raised pair of digits is cents, and any other a footnote or a power. */
function plain(text: string): string {
  return text
    .replaceAll(/[⁰¹²³⁴-⁹]+/g, (digits) => (digits.length === 2 ? RAISED + digits : ''))
    .replaceAll(/，(?![\d０-９]{3}(?![\d０-９]))/g, '; ')
    .normalize('NFKC')
    .replaceAll(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .replaceAll('٫', '.')
    .replaceAll('٬', "'")
    .replaceAll(/\p{Cf}/gu, '')
    .replaceAll(/[‐-–]/g, '-')
    .replaceAll(/[^\S\n\t]+/g, ' ')
    .replaceAll(
      new RegExp(String.raw`\s+(?=${RAISED})|(?<=\p{Sc})\n(?=\d)|(?<=\d)\n(?=[.,](?:\d\d?(?!\d)|\s*${RAISED}))`, 'gu'),
      '',
    )
}

/** Which mark the digits alone show to be the decimal one: `either` for 1.299, and none for a date or a version. */
function markIn(digits: string): DecimalMark | 'either' | undefined {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return 'either'
  if (/^(?:\d*|\d+(?:[ '’]\d{3})+|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d+)?$/.test(digits)) return '.'
  return /^(?:\d+(?:[ '’]\d{3})*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/.test(digits) ? ',' : undefined
}

export function decimalMarkOf(locale: string | undefined): DecimalMark | undefined {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(locale?.replace('_', '-') || [])
    if (!known) return undefined
    return new Intl.NumberFormat(known, { numberingSystem: 'latn' }).format(0.5).includes(',') ? ',' : '.'
  } catch {
    return undefined
  }
}

/** The decimal mark of a page. Many declare the language of their theme, so the amounts that it shows count first. */
export function decimalMarkOfPage(text: string, language: string | undefined): DecimalMark | undefined {
  const shown = new Set<DecimalMark>()
  for (const { digits, isMoney } of figuresIn(plain(text))) {
    const mark = /[.,]/.test(digits) && (isMoney || /[.,].*[.,]/.test(digits)) ? markIn(digits) : undefined
    if (mark && mark !== 'either') shown.add(mark)
  }
  if (shown.size === 1) return [...shown][0]
  const isPointLanguage = /[\u3040-\u9fff\uac00-\ud7af]|\b(?:the|and|of|your|price|stock|items|orders)\b/i.test(text)
  return decimalMarkOf(language) ?? (isPointLanguage && shown.size === 0 ? '.' : undefined)
}

interface Figure {
  digits: string
  cents?: string
  power: number
  before: string
  after: string
  isMoney: boolean
}

function figuresIn(text: string): Figure[] {
  const matches = text.matchAll(FIGURE).take(MAX_FIGURES)
  return Array.from(matches, ({ 0: whole, index, groups: { digits = '', cents, exponent, unit } = {} }) => {
    const before = text.slice(Math.max(0, index - CONTEXT_CHARS), index)
    const after = text.slice(index + whole.length, index + whole.length + CONTEXT_CHARS)
    const [, power = 0] = (unit && POWERS.find(([words]) => new RegExp(`^(?:${words})$`).test(unit))) || []
    const isMoney = CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(after)
    return { digits, cents, power: power + Number(exponent?.slice(1) ?? 0), before, after, isMoney }
  })
}

function valueOf({ digits, cents, power, before, after }: Figure, pageMark: DecimalMark | undefined): number {
  let mark = markIn(digits)
  if (mark === 'either') {
    if (cents || (digits.includes(',') && POINT_CURRENCY.test(before))) mark = digits.includes(',') ? '.' : ','
    else mark = pageMark
  }
  if (!mark) return NaN
  const [whole = '', fraction = cents ?? '0'] = digits.split(mark).map((part) => part.replaceAll(/\D/g, ''))
  const isInBrackets = BRACKET_BEFORE.test(before) && BRACKET_AFTER.test(after) && /[.,\p{Sc}]/u.test(before + digits)
  const isNegative =
    MINUS_BEFORE.test(before) || isInBrackets || (/[.,]\d\d$/.test(digits) && /^-(?: ?\p{Sc})?$/u.test(after))
  return Number(`${isNegative ? '-' : ''}${whole}.${fraction}e${power}`) + 0
}

/** 1万2千 and 3万5000 are one number each, and 3万5 is 35,000. */
const withSumsDone = (text: string): string =>
  text.replaceAll(/(?<![\d.,])(?:\d{1,4}[亿億万萬千百]){1,4}\d{0,4}(?![\d.,万萬亿億])/g, (written) => {
    const parts = Array.from(written.matchAll(/(\d+)(\D?)/g), ([, digits = '', unit = '']) => ({ digits, unit }))
    if (parts.length < 2) return written
    const powerOf = (unit = ''): number => ({ 亿: 8, 億: 8, 万: 4, 萬: 4, 千: 3, 百: 2 })[unit] ?? 0
    const amounts = parts.map(({ digits, unit }, index) => {
      const isShortened = !unit && digits.length === 1
      return Number(digits) * 10 ** (isShortened ? powerOf(parts[index - 1]?.unit) - 1 : powerOf(unit))
    })
    return String(amounts.reduce((sum, amount) => sum + amount))
  })

/** The one number of a text. Among several it is the one amount of money, leaving out former prices and savings. */
export function readNumber(text: string, mark: DecimalMark | undefined): NumberReading {
  const all = figuresIn(withSumsDone(plain(text)))
  const current = all.length > 1 ? all.filter(({ before }) => !NOT_THE_PRICE.test(before)) : all
  const money = current.filter(({ isMoney }) => isMoney)
  const values = new Set((money.length > 0 ? money : current).map((figure) => valueOf(figure, mark)))
  const [value] = values
  if (value === undefined) return { problem: all.length > 0 ? 'several' : 'none' }
  if (values.size > 1) return { problem: 'several' }
  return Number.isFinite(value) ? { value: value || 0 } : { problem: 'unclear' }
}
