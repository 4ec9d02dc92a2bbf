import { holds } from '../dom/tree'
import { headingOf } from './tables'
import { cssForOne, fromDocument } from './one'
import { ancestorsOf, byClasses, byPosition, classesOf, matchesAround, sortsOf, tagOf } from './traits'

/** How many siblings or items stand for a long list. */
export const SAMPLE = 50
const NOT_ITEMS = 'html, body, td, th, [role=cell], [role=gridcell], svg *'
const MAX_NAME_LENGTH = 30

/** The first levels of tags inside it, by which a card is told from a column of the layout. */
const shapeOf = (element: Element): Set<string> =>
  new Set(Array.from(element.children, (child) => child.localName + (classesOf(child)[0] ?? '')))

function areAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false
  const [classesA, classesB] = [new Set(classesOf(a)), new Set(classesOf(b))]
  if (classesA.size > 0 && classesB.size > 0 && classesA.isDisjointFrom(classesB)) return false
  const [shapeA, shapeB] = [shapeOf(a), shapeOf(b)]
  return 2 * shapeA.intersection(shapeB).size >= Math.max(shapeA.size, shapeB.size)
}

export const siblingsLike = (element: Element): Element[] =>
  Array.from(element.parentNode?.children ?? []).filter((other, index) =>
    index < SAMPLE ? areAlike(element, other) : other.localName === element.localName,
  )

/** The list item that holds `element`: of the repeated things around it, the one that fills most of the page. */
export function itemAt(element: Element): Element | undefined {
  const candidates = [element, ...ancestorsOf(element)].filter((candidate) => !candidate.matches(NOT_ITEMS))
  const weighed = candidates.map((item) => {
    const { width, height } = item.getBoundingClientRect()
    return { item, weight: (siblingsLike(item).length - 1) * Math.sqrt(width * height) }
  })
  return weighed.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)[0]?.item
}

/** A selector for an item and the others of its list. */
export function selectorForItems(item: Element, classesFor = classesOf, cssFor = cssForOne): string {
  const siblings = siblingsLike(item)
  const shared = classesFor(item).filter((name) => siblings.every(({ classList }) => classList.contains(name)))
  const parent = item.parentElement
  const isWholeList = (selector: string): boolean => matchesAround(item, selector).length === siblings.length
  const alone = shared.map((name) => byClasses([name])).find(isWholeList)
  if (alone || !parent) return fromDocument(item, alone ?? tagOf(item) + byClasses(shared))
  // A row of headings often sits among the rows of data.
  const hasHeadings = item.matches('tr:has(> td)') && parent.querySelector(':scope > tr:not(:has(> td))')
  const own = hasHeadings ? 'tr:has(> td)' : byClasses(shared) || tagOf(item)
  // A grid wraps its items in rows.
  const isWrapped = shared.length > 0 && siblingsLike(parent).length > 1 && parent.parentElement
  return isWrapped ? `${cssFor(isWrapped)} > * > ${own}` : `${cssFor(parent)} > ${own}`
}

/** A selector inside `item` for `element`, which finds its like in as many of `items` as any does. */
export function selectorWithin(item: Element, element: Element, items: readonly Element[], sortsFor = sortsOf): string {
  if (element === item) return ''
  const between = Array.from(ancestorsOf(element)).filter((above) => above !== item && holds(item, above))
  const own = sortsFor(element)
  const nested = between.flatMap((above) =>
    [...sortsFor(above), byPosition(above)].flatMap((outer) => own.map((inner) => `${outer} ${inner}`)),
  )
  const placed = between
    .slice(0, 1)
    .flatMap((parent) => sortsFor(parent).map((outer) => `${outer} > ${byPosition(element)}`))
  const path = [element, ...between].map(byPosition).reverse().join(' > ')
  const isUnambiguous = (selector: string): boolean => {
    const matches = item.querySelectorAll(selector)
    return matches.length === 1 && matches[0] === element
  }
  const sample = items.slice(0, SAMPLE)
  const reach = (selector: string): number => sample.filter((other) => other.querySelector(selector)).length
  const fitting = [...own, path, ...nested, ...placed].filter(isUnambiguous)
  // A class says what a thing is, where a bare tag or a position may find something else in the next item.
  const named = fitting.filter((selector) => selector.startsWith('.'))
  const [best] = (named.length > 0 ? named : fitting)
    .map((selector) => ({ selector, reach: reach(selector) }))
    .sort((a, b) => b.reach - a.reach)
  return best?.selector ?? (item.contains(element) ? `:scope > ${path}` : (own[0] ?? path))
}

/** A selector for an element and its like in the other items of its list. */
export function selectorForAlike(element: Element): string {
  const item = itemAt(element)
  if (!item) return cssForOne(element)
  const items = selectorForItems(item)
  const inner = selectorWithin(item, element, matchesAround(item, items))
  return `${items} ${inner.replace(':scope ', '')}`.trim()
}

/** What a person would call the column that `element` is in. */
export function columnName(element: Element): string {
  const [lastWord] =
    classesOf(element)
      .at(-1)
      ?.match(/(?<!\p{L})\p{L}+$/u) ?? []
  return (headingOf(element) || lastWord || '').slice(0, MAX_NAME_LENGTH)
}
