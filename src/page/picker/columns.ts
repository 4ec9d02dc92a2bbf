/** The columns of a list. */
import type { OfferedColumn } from '../../shared/picker'
import { stilled } from '../../shared/ticking'
import { squeeze, textOf } from '../dom/text'
import { isRendered } from '../dom/visibility'
import { readText } from '../reading'
import { isDate, isRelativeTime, isRowNumber } from './column-kinds'
import { lastingClassesOf, lastingSortsOf } from './lasting'
import { SAMPLE, selectorWithin } from './lists'
import { headingOf, headingsAround, wordsOf } from './tables'

const MOST_COLUMNS = 30
/** How many items are searched for parts that not every item has. */
const MODELS = 5
const MAX_NAME_LENGTH = 30
const TICKING = 'relative-time, time-ago, [class*=timeago i], [class*=time-ago i], [class*=countdown i]'
const NAMES_ACTIONS = /^(?:actions?|operations?|操作)$/i
const SAYS_NOTHING = /^(?:item|items|flex|text|content|body|main|inner|wrapper|link|ui|muted|cell|col|row)$/i

interface Found {
  name: string
  selector: string
}

const ticks = (element: Element): boolean =>
  element.matches(TICKING) || element.querySelector(TICKING) !== null || isRelativeTime(squeeze(textOf(element)))

const hasOwnText = ({ childNodes }: Element): boolean =>
  Array.from(childNodes).some((node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data))

/** The elements in `holder` that each say one thing. A sentence with a relative time in it is taken apart. */
function fieldsIn(holder: Element): Element[] {
  return Array.from(holder.children).flatMap((child) => {
    if (!isRendered(child) || child.matches('svg, select')) return []
    if (child.matches(TICKING) || child.shadowRoot) return [child]
    if (!hasOwnText(child) && !child.matches('h1, h2, h3, h4, h5, a:not(:has(div, p))')) return fieldsIn(child)
    return ticks(child) && child.childElementCount > 0 ? fieldsIn(child) : [child]
  })
}

/** What the page's author called it, or else what it looks like. */
function nameOf(field: Element, place: number): string {
  const words = lastingClassesOf(field).map((name) => name.split(/[-_]+|(?<=[a-z])(?=[A-Z])/).at(-1) ?? '')
  const word =
    field.getAttribute('itemprop') ?? words.find((one) => /^\p{L}{2,}$/u.test(one) && !SAYS_NOTHING.test(one))
  if (word) return word.toLowerCase()
  if (field.matches('h1, h2, h3, h4, h5') || (place === 0 && field.matches('a'))) return 'title'
  return field.matches(`time, ${TICKING}`) || isDate(textOf(field)) ? 'time' : ''
}

const foundIn = (item: Element, items: readonly Element[]): Found[] =>
  fieldsIn(item).map((field, place) => ({
    name: nameOf(field, place),
    selector: selectorWithin(item, field, items, lastingSortsOf),
  }))

function cellsOfRow(row: Element, items: readonly Element[]): Found[] {
  return Array.from(row.children).flatMap((cell, index) => {
    if (!isRendered(cell)) return []
    const named = ['data-field', 'col-id'].find((name) => /^[\w.-]+$/.test(cell.getAttribute(name) ?? ''))
    const selector = `:scope > ${named ? `[${named}="${cell.getAttribute(named)}"]` : `:nth-child(${index + 1})`}`
    const name = headingOf(cell)
    // A cell may hold a title with its age.
    const parts = ticks(cell) ? fieldsIn(cell).filter((field) => !ticks(field)) : []
    const inner = parts.map(
      (part) => `${selector} ${selectorWithin(cell, part, items, lastingSortsOf).replace(':scope ', '')}`,
    )
    return [...inner, selector].map((one) => ({ name, selector: one }))
  })
}

function partsOfItems(items: readonly Element[]): Found[] {
  const richest = items
    .slice(0, SAMPLE)
    .toSorted((a, b) => b.querySelectorAll('*').length - a.querySelectorAll('*').length)
  const found: Found[] = []
  for (const item of new Set([...items.slice(0, 1), ...richest.slice(0, MODELS)])) {
    const known = new Set(found.map(({ selector }) => elementIn(item, selector)))
    const own = hasOwnText(item) || item.shadowRoot ? [{ name: '', selector: ':scope' }] : []
    found.push(...[...own, ...foundIn(item, items)].filter(({ selector }) => !known.has(elementIn(item, selector))))
  }
  return found
}

const elementIn = (item: Element, selector: string): Element | null =>
  selector === ':scope' ? item : item.querySelector(selector)

function measured({ name, selector }: Found, items: readonly Element[]): OfferedColumn {
  const elements = items.map((item) => elementIn(item, selector))
  const cells = elements.map((element) => (element && isRendered(element) ? squeeze(readText(element)) : ''))
  const filled = elements.filter((element, index): element is Element => element !== null && cells[index] !== '')
  // A cell that says more than a time stays in, since a check overlooks the ticking inside it.
  const isAge = (element: Element): boolean =>
    element.matches(TICKING) || (ticks(element) && !/\p{L}/u.test(stilled(squeeze(readText(element)))))
  const isAges = 2 * filled.filter(isAge).length > filled.length
  const column = { name, selector, cells }
  if (isAges) return { ...column, flaw: 'relativeTime' }
  if (NAMES_ACTIONS.test(name)) return { ...column, flaw: 'controls' }
  return cells.length > 0 && isRowNumber(column) ? { ...column, flaw: 'rowNumber' } : column
}

function withOwnNames(columns: OfferedColumn[]): OfferedColumn[] {
  const taken = new Set<string>()
  return columns.map((column) => {
    const base = column.name.slice(0, MAX_NAME_LENGTH) || 'text'
    let name = base
    for (let number = 2; taken.has(name); number++) name = `${base} ${number}`
    taken.add(name)
    return { ...column, name }
  })
}

/** The address that each item leads to, which outlasts a change of its title. */
function linkColumn(items: readonly Element[]): OfferedColumn[] {
  const selector = items.every((item) => item.matches('a[href]')) ? ':scope' : 'a[href]'
  const cells = items.map((item) => {
    const link = elementIn(item, selector)
    return link instanceof HTMLAnchorElement && link.protocol.startsWith('http') ? link.href : ''
  })
  const isOwn = cells.every(Boolean) && new Set(cells).size === cells.length
  return isOwn ? [{ name: 'link', selector: `${selector}@href`, cells }] : []
}

/** `table` is given if the items are its rows. While it has none, its headings stand for them. */
export function columnsOf(items: readonly Element[], table?: Element): OfferedColumn[] {
  const [first] = items
  const headed = (heading: Element, index: number): Found => ({
    name: wordsOf(heading),
    selector: `:scope > :nth-child(${index + 1})`,
  })
  const found = !table ? partsOfItems(items) : first ? cellsOfRow(first, items) : headingsAround(table).map(headed)
  const columns = found.slice(0, MOST_COLUMNS).map((one) => measured(one, items))
  const telling = columns.filter(({ name, cells }) => cells.some(Boolean) || (table && name))
  return withOwnNames([...telling, ...(table ? [] : linkColumn(items))])
}
