/** Selectors that still fit when the content has changed. */
import { folded, squeeze, textOf } from '../dom/text'
import { lineage } from '../dom/tree'
import { isRelativeTime } from './column-kinds'
import { cssForOne, findsOnly } from './one'
import { ancestorsOf, byClasses, classesOf, namesOf, tagOf, writtenClassesOf } from './traits'

const VERDICTS = `success danger warning error info ok good bad up down rise fall positive negative green red orange yellow
  gr[ae]y blue high low new old hot sale discounted (?:un)?available (?:in|out|outof|of|no)-?stock sold-?out on off online
  offline (?:un)?paid pending done closed failed (?:un)?read (?:dis|en)abled loading loaded empty expired`
/** A class that says how things stand now. */
const PASSING = new RegExp(`^(?:is|has)[-_]|--|(?:^|[-_])(?:${VERDICTS.split(/\s+/).join('|')})$`, 'i')
/** A build's hash that has no digit in it, as in `Price_value__aBcDe` or `kHjGfT`. */
const HASHED = /__(?=.{5}$).[^A-Z]*[A-Z].*[A-Z]|^(?=[a-zA-Z]{5,7}$)(?:[a-z]*[A-Z]){2}/
const LAYOUT =
  /^(?:(?:inline-)?(?:flex|grid|block)|flex-(?:\d|col|row|wrap|none|auto)|truncate|relative|absolute|hidden|clearfix|(?:border|shadow|space|overflow|leading|whitespace|min|max|grid-cols)(?:-.*)?)$/
const VAGUE = /^(?:a|b|i|p|em|span|div|strong|small|ul|ol|li|table|tr|td|dd)$/
const AMOUNT = /^[\p{Lu}\p{Sc} ]{0,4}\d[\d.,'’ ]*[\p{Lu}\p{Sc}元 ]{0,4}$/u
const MAX_VALUE_LENGTH = 40
const MAX_LABEL_LENGTH = 60
const MOST_LABELS = 6

const lettersOf = (text: string): string => folded(text).replace(/[^\p{L}\p{N}]/gu, '')

/** Whether a name repeats the element's value, as `status-shipped` does "Shipped". */
function echoes(name: string, element: Element): boolean {
  const text = element.childElementCount > 3 ? '' : (element.textContent ?? '')
  const value = text.length > 10 * MAX_VALUE_LENGTH ? '' : lettersOf(text)
  return value !== '' && value.length <= MAX_VALUE_LENGTH && lettersOf(name).endsWith(value)
}

const lasts = (name: string, element: Element): boolean =>
  !PASSING.test(name) && !HASHED.test(name) && !echoes(name, element)

export const lastingClassesOf = (element: Element): string[] =>
  classesOf(element).filter((name) => lasts(name, element) && !LAYOUT.test(name))

/** Pages put what a thing is before how it looks now. Where classes only style it, they tell it apart together. */
export function lastingSortsOf(element: Element): string[] {
  const classes = lastingClassesOf(element)
  const all = writtenClassesOf(element).filter((name) => lasts(name, element))
  const tag = tagOf(element)
  return [...classes.map((name) => byClasses([name])), tag, tag + byClasses(classes), tag + byClasses(all)]
}

function lastingTraits(element: Element): string[] {
  // A label for screen readers mostly says the value again.
  const names = namesOf(element).filter((name) => !/\[aria-label=/.test(name) && !echoes(name, element))
  return [...names, ...lastingSortsOf(element)]
}

const tellingTraits = (element: Element): string[] => lastingTraits(element).filter((trait) => !VAGUE.test(trait))

/** That a page has one <b> or one table today says little about tomorrow, but more than a count of siblings. */
export function lastingCss(element: Element): string {
  const telling = cssForOne(element, tellingTraits)
  const plain = isCounted(telling) && cssForOne(element, lastingTraits)
  return plain && !isCounted(plain) ? plain : telling
}

const isCounted = (css: string): boolean => css.includes(':nth-of-type')

/** What the person means by pointing at `element`: all of a price that is set in pieces, and all of a drawing. */
export function partAt(element: Element): Element {
  const isPiece = (piece: Element): boolean => {
    const whole = piece.parentElement
    if (!whole || !getComputedStyle(piece).display.startsWith('inline') || whole.childElementCount > 4) return false
    const text = squeeze(textOf(whole))
    return AMOUNT.test(text) && /\p{Sc}|[.,]/u.test(text) && text !== squeeze(textOf(piece))
  }
  const start = element.closest('svg') ?? element
  return lineage(start).find((one) => !isPiece(one)) ?? start
}

function xpathStep(element: Element): string {
  const same = Array.from(element.parentNode?.children ?? []).filter(({ localName }) => localName === element.localName)
  return `${element.localName}[${same.indexOf(element) + 1}]`
}

export const byOwnText = (element: Element): string | undefined => {
  const text = element.textContent.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '')
  return text && !text.includes('"') ? `//${element.localName}[normalize-space()="${text}"]` : undefined
}

function isLabel(element: Element): boolean {
  const text = squeeze(element.textContent)
  const isWords = /\p{L}|^#\d|^\d{4,}$/u.test(text) && text.length <= MAX_LABEL_LENGTH
  return element.childElementCount === 0 && isWords && !isRelativeTime(text)
}

/** Finds `element` by the words before it in its row or card, which go with it when the order changes. */
function byLabel(element: Element): string | undefined {
  const term = element.matches('dd') ? element.previousElementSibling : undefined
  const ways = term?.matches('dt') ? [`${byOwnText(term)}/following-sibling::dd[1]`] : []
  let down = xpathStep(element)
  for (const holder of ancestorsOf(element).take(4)) {
    const isAmongItsLike = holder.parentElement?.querySelector(`:scope > ${tagOf(holder)} ~ ${tagOf(holder)}`)
    const before = Array.from(isAmongItsLike ? holder.querySelectorAll('*') : [])
      .slice(0, 100)
      .filter((other) => other.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING)
    for (const label of before.filter(isLabel).slice(0, MOST_LABELS)) {
      const up = '/..'.repeat(Array.from(ancestorsOf(label)).indexOf(holder) + 1)
      ways.push(`${byOwnText(label)}${up}/${down}`)
    }
    down = `${xpathStep(holder)}/${down}`
  }
  return ways.filter((way) => way.startsWith('//')).find((way) => findsOnly(way, element))
}

/** A selector for a part that is to be watched. */
export function selectorForPart(element: Element): string {
  const css = lastingCss(element)
  const isValue = element.textContent.trim().length <= MAX_VALUE_LENGTH
  return (isCounted(css) && isValue && byLabel(element)) || css
}
