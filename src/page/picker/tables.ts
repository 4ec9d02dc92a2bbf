/** Tables, and the grids that pass for them. */
import { squeeze, textOf } from '../dom/text'
import { isVisible } from '../dom/visibility'
import { ancestorsOf } from './traits'

export const TABLES = 'table:not([role=presentation], [role=none]), [role=grid], [role=table], [role=treegrid]'
export const CELLS = 'td, [role=cell], [role=gridcell]'
const HEADINGS = 'tr:not(:has(> td)) > th, thead td, [role=columnheader]'
/** How far above a table a library may keep the table of its headings. */
const REACH = 6

/** Old tables set their first row in bold or in colour, in place of headings. */
export function headingRowOf(table: Element): Element | undefined {
  const [first, second, third] = table.matches('table')
    ? table.querySelectorAll(':scope > tbody > tr:nth-child(-n + 3)')
    : []
  if (!first || !second || first.childElementCount < 2 || table.querySelector('th')) return undefined
  const lookOf = (row: Element): string => {
    const cell = row.lastElementChild ?? row
    const { fontWeight } = getComputedStyle(cell.querySelector('b, strong') ?? cell)
    return [fontWeight, ...[row, cell].map((one) => getComputedStyle(one).backgroundColor)].join()
  }
  const standsOut = [second, third ?? second].every((row) => lookOf(row) !== lookOf(first))
  return standsOut && !/\d/.test(first.textContent) ? first : undefined
}

/** The headings of the table that holds `element`, from left to right and then downwards. */
export function headingsAround(element: Element): Element[] {
  const own = element.closest(TABLES)
  const inside = Array.from(own?.querySelectorAll(HEADINGS) ?? []).filter((one) => one.closest(TABLES) === own)
  if (!own || inside.some(isVisible)) return inside.filter(isVisible)
  const row = headingRowOf(own)
  if (row) return Array.from(row.children)
  for (const ancestor of ancestorsOf(own).take(REACH)) {
    const others = Array.from(ancestor.querySelectorAll(TABLES)).filter((table) => table !== own)
    const headings = others.filter(isHeadOnly).flatMap((table) => Array.from(table.querySelectorAll(HEADINGS)))
    if (others.length > 0) return headings.filter(isVisible)
  }
  return []
}

const isHeadOnly = (table: Element): boolean => !table.querySelector(`tbody td, [role=cell], [role=gridcell]`)

/** The table of rows that belongs to `table`, which may hold only their headings. */
export function bodyOf(table: Element): Element {
  if (!isHeadOnly(table)) return table
  for (const ancestor of ancestorsOf(table).take(2)) {
    const other = Array.from(ancestor.querySelectorAll(TABLES)).find((one) => !one.querySelector(HEADINGS))
    if (other) return other
  }
  return table
}

export const wordsOf = (heading: Element | undefined): string => (heading ? squeeze(textOf(heading)) : '')

/** Found by place, since headings may span columns or be in a table of their own. */
export function headingOf(element: Element): string {
  const cell = element.closest(`${CELLS}, th`)
  if (!cell) return ''
  const { left, width } = cell.getBoundingClientRect()
  const covers = (heading: Element): boolean => {
    const box = heading.getBoundingClientRect()
    return box.left <= left + width / 2 && left + width / 2 < box.right
  }
  const over = headingsAround(cell).filter(covers)
  // A pinned column lies over those that scroll.
  const exact = over.filter((heading) => Math.abs(heading.getBoundingClientRect().left - left) < 2)
  return (exact.length > 0 ? exact : over).map(wordsOf).findLast(Boolean) ?? ''
}
