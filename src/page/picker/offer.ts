/** What a picked part could be watched as. */
import type { ListOffer, Picked } from '../../shared/picker'
import { shorten, squeeze, textOf } from '../dom/text'
import { lineage } from '../dom/tree'
import { isRendered } from '../dom/visibility'
import { readText } from '../reading'
import { query } from '../targets/query'
import { keyAmong } from './column-kinds'
import { columnsOf } from './columns'
import { lastingClassesOf, lastingCss } from './lasting'
import { itemAt, selectorForItems, siblingsLike } from './lists'
import { nextControlOf, selectorForNext } from './next'
import { bodyOf, CELLS, headingRowOf, headingsAround, TABLES } from './tables'
import { byClasses } from './traits'

const TEXT_LENGTH = 2000
const MEASURED_ROWS = 200
const SHOWN_ROWS = 5
const CELL_LENGTH = 200
const LEAST_ITEMS = 3
const HAS_ONE_NUMBER = /^(?:[A-Z]{1,3}\p{Sc}|[A-Z]{3} |[^\p{L}\p{N}])*\p{N}[\p{N}.,'’\s]*\P{N}{0,12}$/u

interface List {
  itemSelector: string
  items: Element[]
  table?: Element
  isMeant: boolean
}

export const itemsOf = (selector: string): Element[] => query(selector, document, isRendered).counted

/** By no class, which may be a row's state. A row of one cell is a notice, such as "No data". */
function rowsOf(table: Element): string {
  if (!table.matches('table')) return `${lastingCss(table)} [role=row]:has(> [role=cell], > [role=gridcell])`
  const isWide = headingsAround(table).length > 1 || table.querySelector(':scope > tbody > tr > * + td')
  return `${lastingCss(table)} > tbody > tr:has(> ${isWide ? '* + td' : 'td'}):not(${headingRowOf(table) ? ':first-child' : '[aria-hidden=true]'})`
}

/** Where a record takes several rows, those that are built like `row`. */
function recordsLike(row: Element | null, table: Element): List | undefined {
  const [name] = row ? lastingClassesOf(row) : []
  if (!name) return undefined
  const itemSelector = `${lastingCss(table)} > tbody > ${byClasses([name])}`
  const items = itemsOf(itemSelector)
  const buildOf = (one: Element | null): string => Array.from(one?.children ?? [], ({ className }) => className).join()
  const areApart = items.length >= LEAST_ITEMS && items.every((one) => buildOf(one) !== buildOf(one.nextElementSibling))
  return areApart ? { itemSelector, items, isMeant: true } : undefined
}

function tableList(table: Element, element: Element): List | undefined {
  const body = bodyOf(table)
  const itemSelector = rowsOf(body)
  const items = itemsOf(itemSelector)
  const hasHeadings = headingsAround(body).length > 0
  // Old pages are laid out with tables.
  if (!hasHeadings && (items.length < 2 || body.querySelector('table'))) return undefined
  const records = !hasHeadings && recordsLike(element.closest('tr'), body)
  if (records) return records
  const isOfFacts = items.every((one) => one.childElementCount === 2 && one.firstElementChild?.matches('th'))
  const isTotal = element.closest('tfoot') !== null
  const isMeant = hasHeadings ? !isTotal : items.length >= LEAST_ITEMS && !isOfFacts && !isNumber(element)
  return { itemSelector, items, table: body, isMeant }
}

const isNumber = (element: Element): boolean => HAS_ONE_NUMBER.test(squeeze(textOf(element)))

/** The child that holds most of an element's text, and so on downwards. */
function* bulkOf(element: Element): Generator<Element, undefined> {
  const { length } = squeeze(element.textContent)
  const holdsMost = (child: Element): boolean => 2 * squeeze(child.textContent).length > length
  for (let inner: Element | undefined = element; inner; inner = Array.from(inner.children).find(holdsMost)) yield inner
}

function repeatedList(item: Element, isMeant: boolean): List {
  const alike = selectorForItems(item, lastingClassesOf, lastingCss)
  const holder = item.parentElement ? lastingCss(item.parentElement) : ''
  // A class alone might one day be given to something else on the page.
  const itemSelector = [holder, alike].every((selector) => /^[#.]\S+$/.test(selector)) ? `${holder} > ${alike}` : alike
  const items = itemsOf(itemSelector)
  const isRecord = item.matches('li, article, [role=listitem]') || item.querySelectorAll('*').length > 1
  // The paragraphs of an article repeat too, and the blocks of a page, which each have a class of their own.
  const isLayout =
    item.matches('div') && new Set(items.map((one) => lastingClassesOf(one).join())).size === items.length
  const isProse = isLayout || item.matches('p, section') || item.closest('nav') !== null
  return { itemSelector, items, isMeant: isMeant && items.length >= LEAST_ITEMS && isRecord && !isProse }
}

/** The list that `element` is in, or else the one that it mostly consists of. */
function listAt(element: Element): List | undefined {
  if (element.matches('html, body')) return undefined
  const table = element.closest(TABLES)
  const around = table && tableList(table, element)
  if (around) return around
  const item = itemAt(element)
  if (item && siblingsLike(item).length >= LEAST_ITEMS)
    return repeatedList(item, !isNumber(element) || element.closest('a') !== null)
  for (const inner of bulkOf(element)) {
    const rows = inner.matches(TABLES) && !element.matches(CELLS) ? tableList(inner, element) : undefined
    if (rows) return rows
    const middle = inner.children[Math.floor(inner.childElementCount / 2)]
    if (middle && siblingsLike(middle).length >= LEAST_ITEMS) return repeatedList(middle, true)
  }
  return item && repeatedList(item, false)
}

/** The rows that a click on `element` would choose. */
export function itemsMeantBy(element: Element): Element[] | undefined {
  const list = listAt(element)
  return list?.isMeant && list.items.length > 0 ? list.items : undefined
}

function offerOf({ itemSelector, items, table, isMeant }: List): ListOffer | undefined {
  const all = columnsOf(items.slice(0, MEASURED_ROWS), table)
  const key = keyAmong(all.filter(({ flaw }) => !flaw))
  if (key.length === 0) return undefined
  const holder = table ?? items[0]?.parentElement
  const next = holder && nextControlOf(holder, items)
  // An address is there to be the key. Otherwise its changing tokens would only raise alarms.
  const columns = all
    .filter(({ name, selector }) => !selector.endsWith('@href') || key.includes(name))
    .map((column) => ({
      ...column,
      cells: column.cells.slice(0, SHOWN_ROWS).map((cell) => shorten(cell, CELL_LENGTH)),
    }))
  return { itemSelector, count: items.length, columns, key, next: next ? selectorForNext(next) : undefined, isMeant }
}

export function describePart(element: Element): Picked['part'] {
  const list = listAt(element)
  const language =
    lineage(element)
      .find((above) => above.hasAttribute('lang'))
      ?.getAttribute('lang') ?? ''
  return { text: shorten(readText(element), TEXT_LENGTH), language, list: list && offerOf(list) }
}
