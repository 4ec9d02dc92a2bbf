import { LINK, type RowsLook, type RowsQuery } from '../../shared/collector'
import type { Cells } from '../../shared/in-page/content'
import { patternOf } from '../../shared/patterns'
import { isRendered } from '../dom/visibility'
import { declaredLanguage, isStill, outageOf, signInSigns } from '../monitors/signs'
import { textReader, tidy } from '../monitors/text'
import { cellOf, listItems, readText } from '../reading'
import { orInvalid } from '../refusal'
import { lookAtNext } from '../templates/next-page'
import { pendingTimer } from '../templates/pending-timer'
import { pressedIn, scrolledIn, type Sighting } from './novelty'
import { complaintOfPage, pagerSaysMore } from './pager'
import { isHeadingRow, isNoteRow, tableRows } from './table'

const LOADING = /^(?:loading(?: more)?|please wait|正在加载|(?:数据)?加载中)\s*(?:\.\.\.|…)$/i
const SAYS_EMPTY =
  /\bno (?:\w+ ){0,2}(?:results?|items?|data|records?|rows|entries|matches|found|more)\b|\bnothing\b|\bthe end\b|暂无|没有(?:更多|找到|数据|记录)|无数据|到底了/i
const LONGEST_TIMER_MS = 10_000
const MAX_SCRIPT_CHARS = 10_000

interface Item {
  element: Element
  read(): Cells
}

interface Seen extends Sighting {
  element: Element
}

/** The rows of the last look that was kept, and of the latest. */
let kept: Seen[] = []
let latest: { id: string; seen: Seen[] } | undefined

/** Tells apart rows whose chosen columns read the same. */
function markOf(element: Element): string {
  let mark = element.textContent.trim()
  for (const part of [element, ...element.querySelectorAll('a[href], input:not([type=hidden], [type=password])')]) {
    mark += part instanceof HTMLInputElement ? part.value : (part.getAttribute('href') ?? '')
  }
  return mark
}

function digestOf(texts: string[]): string {
  let [low, high] = [1, 7]
  for (const text of texts) {
    for (let index = 0; index <= text.length; index++) {
      const code = text.charCodeAt(index) || 1
      low = Math.imul(low ^ code, 0x01000193)
      high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15)
    }
  }
  return `${low} ${high}`
}

function itemsOf(matches: Element[], { fields, figures }: RowsQuery): { items: Item[]; columns: string[] } {
  const readFigure = textReader({ forNumbers: true })
  const readerOf = (name: string) => (figures.includes(name) ? readFigure : readText)
  const rows = fields ? undefined : tableRows(matches)
  if (rows) {
    const items = rows.map(({ element, names, places }) => ({
      element,
      read: () => Object.fromEntries(names.map((name, at) => [name, places[at] ? readerOf(name)(places[at]) : null])),
    }))
    return { items, columns: [...new Set([...new Set(rows.map(({ names }) => names))].flat())] }
  }
  const mappings = Object.entries(fields ?? { text: '' })
  const body = matches.filter((match) => !isHeadingRow(match))
  const items = body
    .filter((element) => !isNoteRow(element, body.length === 1))
    .map((element) => ({
      element,
      read: () => Object.fromEntries(mappings.map(([name, css]) => [name, cellOf(element, css, readerOf(name))])),
    }))
  return { items, columns: mappings.map(([name]) => name) }
}

/** A pattern runs here, where one that takes for ever holds up nothing but this page. */
function finished(cells: Cells, element: Element, { patterns, link }: RowsQuery): Cells {
  for (const [name, source] of Object.entries(patterns)) {
    const text = cells[name]
    if (typeof text !== 'string') continue
    const match = patternOf(source).exec(text)
    cells[name] = match && (match.slice(1).find((group) => group !== undefined) ?? match[0])
  }
  return link === undefined ? cells : { ...cells, [LINK]: cellOf(element, link) }
}

/** Gives each element's place in what scrolls around it. */
function placer(first: Element | undefined): (element: Element) => number {
  let scrolled = 0
  for (let box = first?.parentElement; box; box = box.parentElement) scrolled += box.scrollTop
  return (element) => Math.round(element.getBoundingClientRect().top + scrolled)
}

function containerOf(item: Element | undefined): string | undefined {
  const box = item?.parentElement?.closest(':not(tbody)')
  if (!box || box === document.body) return undefined
  const name = box.id ? `#${CSS.escape(box.id)}` : Array.from(box.classList, (one) => `.${CSS.escape(one)}`).join('')
  return CSS.escape(box.localName) + name
}

function emptinessOf({ container }: RowsQuery, isEmptyTable: boolean): RowsLook['emptiness'] {
  const text = tidy(document.body?.innerText.slice(0, 5000) ?? '')
  const hasContainer = container !== undefined && document.querySelector(container) !== null
  return {
    outage: outageOf(text),
    isBlank: !text,
    isEmptyList: isEmptyTable || hasContainer || SAYS_EMPTY.test(text),
    isEmptyTable,
  }
}

function look(wanted: RowsQuery): RowsLook {
  if (latest && latest.id === wanted.after) kept = latest.seen
  const matches = listItems(wanted.selector)
  const { items, columns } = itemsOf(matches, wanted)
  const still = isStill()
  const known = new Map(kept.map(({ element, mark }) => [element, mark]))
  const topOf = wanted.scrolls ? placer(items[0]?.element) : () => 0
  const counts = { unread: 0, blank: 0, loading: 0 }
  const seen = items.flatMap(({ element, read }, index) => {
    const text = markOf(element)
    const cells = text && known.get(element) === text ? undefined : read()
    const texts = Object.values(cells ?? {}).filter((cell): cell is string => Boolean(cell))
    const waits = still ? [] : texts.filter((cell) => LOADING.test(cell))
    // The last line of an endless list always says so.
    if (waits.length > 0 && !(wanted.scrolls && index === items.length - 1)) counts.loading++
    if (cells && texts.length === 0) counts[text ? 'unread' : 'blank']++
    if (cells && texts.length === waits.length) return []
    return { element, mark: text || texts.join('\n'), top: topOf(element), read: () => cells ?? read() }
  })
  // Elements that are used again stand in any order.
  if (wanted.scrolls && seen[0] && getComputedStyle(seen[0].element).position === 'absolute') {
    seen.sort((a, b) => a.top - b.top)
  }
  const fresh = (wanted.scrolls ? scrolledIn : pressedIn)(kept, seen)
  const rows = fresh.map(({ element, read }) => finished(read(), element, wanted))
  latest = { id: String(Math.random()), seen: seen.map(({ element, mark, top }) => ({ element, mark, top })) }
  return {
    id: latest.id,
    columns,
    rows,
    print: digestOf(fresh.map(({ mark }, index) => mark + Object.values(rows[index] ?? {}).join())),
    total: seen.length,
    ...counts,
    hasGrown: kept.length > 0 && seen.length - fresh.length === kept.length,
    isRedrawn: fresh.length === 0 && seen.length > 0 && seen.every(({ element }) => !known.has(element)),
    container: containerOf(seen[0]?.element),
    next: wanted.next ? lookAtNext(wanted.next) : null,
    saysMore: Boolean(fresh.length === 0 && wanted.next && seen[0] && pagerSaysMore(wanted.next, seen[0].element)),
    complaint: fresh.length === 0 ? complaintOfPage(matches) : undefined,
    scripts: digestOf(
      Array.from(document.scripts, ({ src, text }) => src || text.slice(0, MAX_SCRIPT_CHARS) + text.length),
    ),
    isStill: still,
    isBusy:
      document.readyState === 'loading' || Array.from(document.querySelectorAll('[aria-busy=true]')).some(isRendered),
    timerMs: pendingTimer(LONGEST_TIMER_MS),
    language: declaredLanguage(seen[0]?.element),
    emptiness: seen.length === 0 ? emptinessOf(wanted, matches.length > 0 && items.length === 0) : undefined,
    ...signInSigns(),
  }
}

export function lookAtRows(wanted: RowsQuery): RowsLook | { invalid: string } {
  return orInvalid(() => look(wanted))
}

export function scrollToLastRow(): void {
  const last = latest?.seen.at(-1)?.element
  if (last?.isConnected) last.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' })
}
