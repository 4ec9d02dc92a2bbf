import type {
  Block,
  Cells,
  Content,
  ContentQuery,
  IdleLook,
  Look,
  PageContent,
  SeenRow,
} from '../../shared/in-page/content'
import { wholePage } from '../dom/tree'
import { isRendered } from '../dom/visibility'
import { cssForOne } from '../picker/one'
import { cellOf } from '../reading'
import { orInvalid } from '../refusal'
import { query } from '../targets/query'
import { allElements, isInSight } from '../templates/elements'
import { pulse } from '../templates/pulse'
import { Loaders } from './loaders'
import { declaredLanguage, isStill, outageOf, showsGraphics, signInSigns } from './signs'
import { textReader, tidy } from './text'

const PAGE_TEXT_CHARS = 5000
const MAX_BLOCKS = 5000
/** What stands for a value until a script brings it. */
const STAND_IN = /^(?:[-–—.…_?\s\p{Sc}]+|\{\{.*\}\})$/u

/** Without those inside another, whose text would count twice. */
function partsOf(selector: string | undefined): Element[] {
  if (!selector) return [wholePage()]
  const parts: Element[] = []
  for (const part of query(selector, document, isRendered).counted) if (!parts.at(-1)?.contains(part)) parts.push(part)
  return parts
}

function readPart(parts: Element[], { selector, ignore, figures }: ContentQuery): Content {
  const loaders = new Loaders()
  const all = (read: (part: Element) => string): string => parts.map(read).filter(Boolean).join('\n')
  const text = all(textReader({ ignore, onElement: loaders.note }))
  if (selector && parts[0] && STAND_IN.test(text) && !isStill()) loaders.add(parts[0])
  return {
    text,
    figures: figures && text.length <= PAGE_TEXT_CHARS ? all(textReader({ ignore, forNumbers: true })) : undefined,
    matches: parts.length,
    loaders: loaders.selectors,
  }
}

/** A table's heading, or its one wide cell that says that it is empty. */
const isNoRow = (item: Element): boolean =>
  item instanceof HTMLTableRowElement &&
  (!item.querySelector('td') || (item.cells.length === 1 && (item.cells[0]?.colSpan ?? 1) > 1))

function readList(
  parts: Element[],
  { list, ignore, figures }: ContentQuery & Required<Pick<ContentQuery, 'list'>>,
): Content {
  const { itemSelector, fieldMappings } = list
  const matched = parts.flatMap(
    (part) => query(itemSelector, part === wholePage() ? document : part, isRendered).counted,
  )
  const ignored = new Set(ignore?.flatMap((selector) => query(selector).all))
  const items = matched.filter((item) => !isNoRow(item) && !ignored.has(item))
  const loaders = new Loaders()
  const readCell = textReader({ ignore, onElement: loaders.note })
  const readFigure = textReader({ ignore, forNumbers: true })
  const cellsOf = (item: Element, names: string[], read: (cell: Element) => string): Cells =>
    Object.fromEntries(names.map((name) => [name, cellOf(item, fieldMappings[name] ?? '', read)]))
  const rows = items.map((item): SeenRow => {
    const cells = cellsOf(item, Object.keys(fieldMappings), readCell)
    return figures ? { cells, figures: cellsOf(item, figures, readFigure) } : { cells }
  })
  const isFilled = ({ cells }: SeenRow): boolean => Object.values(cells).some(Boolean)
  const filled = rows.filter(isFilled)
  // Beside rows that have come, a spinner waits for a scroll or belongs to something else.
  const unfilled = filled.length > 0 ? items.filter((_item, index) => !isFilled(rows[index] ?? { cells: {} })) : parts
  for (const place of unfilled) readCell(place)
  const saysEmpty = filled.length === 0 && items.length === 1 && items.some(readCell)
  return { text: '', rows: filled, matches: saysEmpty ? 0 : items.length, loaders: loaders.selectors }
}

function jsonSource(): string | undefined {
  if (/html|xml/.test(document.contentType)) return undefined
  const source = document.querySelector('pre')?.textContent ?? ''
  return document.contentType.endsWith('json') || /^\s*(?:\{\s*"|\[\s*[{"])/.test(source) ? source : undefined
}

function look(wanted: ContentQuery): PageContent {
  const json = jsonSource()
  const { list, selector } = wanted
  const parts = json === undefined ? partsOf(selector) : []
  const page = json === undefined ? wanted : {}
  const content = list && json === undefined ? readList(parts, { ...page, list }) : readPart(parts, page)
  const body = wholePage()
  const whole = selector || list ? (body instanceof HTMLElement ? body.innerText : body.textContent) : content.text
  const pageText = tidy(whole.slice(0, PAGE_TEXT_CHARS))
  return {
    ...content,
    ...signInSigns(),
    title: document.title,
    json,
    language: declaredLanguage(parts[0]),
    pageText,
    outage: outageOf(pageText),
    hasGraphics: Boolean(wanted.graphics) && !content.text && parts.some(selector ? isInSight : showsGraphics),
    hasFields: allElements(document, 'input').length > 0,
    hasList: document.querySelector('ul, ol, table') !== null,
    ...(parts.length === 0 && { rows: undefined }),
  }
}

export function lookAtContent(wanted: ContentQuery): Look {
  return orInvalid(() => look(wanted))
}

export function lookIfIdle(wanted: ContentQuery): IdleLook | null {
  const { busy, timerMs, content: shape } = pulse(Infinity)
  const isFinal = isStill()
  return isFinal || (!busy && timerMs < 0) ? { look: lookAtContent(wanted), isStill: isFinal, shape } : null
}

/** The elements that hold text of their own, each with that text. */
export function blocksOf({ selector, ignore }: ContentQuery): Block[] {
  const blocks: [Element, string][] = []
  const read = textReader({
    ignore,
    onElement(element, text) {
      if (!text || element.ownerDocument !== document) return
      const own = tidy(Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : ' ')).join(''))
      if (own) blocks.push([element, own])
    },
  })
  for (const part of partsOf(selector)) read(part)
  return blocks.slice(0, MAX_BLOCKS).map(([element, text]) => [cssForOne(element), text])
}
