import { isIdentifier, isPassing, lettersOf, TITLE_COLUMN } from '../../shared/sign-texts'
import type { RowText, Signs } from '../../shared/signs'
import { parentOf, shadowOf } from '../dom/tree'
import { HEADING } from './place'
import { hasWords, type Text, textIn, textsIn } from './texts'

const ROW = 'tr, [role=row], li, [role=listitem], article'
const TABLE_ROW = 'tr, [role=row]'
export const CELL = 'td, th, [role=cell], [role=gridcell], [role=rowheader]'
const BOUNDS = 'body, main, dialog, [role=dialog], nav, table, [role=grid]'
const ACTIONS = 'button, [role=button], [role=menu], a[href="#"], a[href^="javascript:"], a:not([href])'
const ACTIONS_HEADING = /^(?:actions?|operations?|操作)$/i
const MAX_TEXTS = 30
/** Anything larger is a section. */
const MAX_CARD = 14
const MAX_LEVELS = 14
/** Beyond this, reading the other rows would slow a click, and all of a row's texts have to hold. */
const MAX_COMPARED = 300

/** Reads rows. It keeps the headings of tables, so make a new one for each reading of the page. */
export class Rows {
  readonly #headings = new Map<Element, string[]>()
  readonly #holding = new Map<Element, boolean>()

  columnOf(element: Element): string | undefined {
    const cell = element.closest(CELL)
    const table = cell?.closest('table, [role=grid], [role=table], [role=treegrid]')
    if (!cell?.parentElement || !table) return undefined
    let headings = this.#headings.get(table)
    if (!headings) this.#headings.set(table, (headings = headingsOf(table)))
    const cells = cell.parentElement.children
    return (cells.length === headings.length && headings[Array.prototype.indexOf.call(cells, cell)]) || undefined
  }

  /** The signs of the row or card that an element is in. `own` is what names the element, and so not its row. */
  signsOf(
    element: Element,
    own: Element[],
    isLabelled: boolean,
  ): Pick<Signs, 'row' | 'beside' | 'rowSize' | 'column' | 'twins'> {
    for (const level of levelsAround(element)) {
      const isRow = level.matches(ROW)
      const like = likeSibling(level)
      if (!isRow && (!like || level === element)) continue
      // The lines of a form are alike too, but each has another label.
      const [label] = own.slice(1)
      if (isLabelled && label && !like?.textContent.includes(label.textContent.trim()) && !this.columnOf(element))
        continue
      const texts = this.#textsOf(level, level === element ? [] : own)
      if (texts.length === 0) continue
      if (texts.length > MAX_CARD && !level.matches(TABLE_ROW) && level.localName !== 'li') break
      const row = keysOf(level, texts)
      const beside = texts.filter((text) => !row.includes(text))
      const signs = { row, rowSize: texts.length, column: this.columnOf(element) }
      return row === texts
        ? { ...signs, twins: 'elsewhere' }
        : { ...signs, beside: beside.length > 0 ? beside : undefined }
    }
    return {}
  }

  /**
   * The texts of each box around an element that could be its row, the smallest first. A card that is the last of its
   * list has no sibling to be known by, so `size` says where the list begins.
   */
  around(element: Element, own: Element[], size: number): RowText[][] {
    const found: RowText[][] = []
    for (const level of levelsAround(element)) {
      const texts = this.#textsOf(level, level === element ? [] : own)
      if (texts.length === 0) continue
      if (level.matches(ROW)) return [...found, texts]
      if (level === element) continue
      const inner = found.at(-1)?.length ?? 0
      if (texts.length > size + Math.max(2, size / 2) || (inner > 0 && inner >= size && texts.length > inner)) break
      found.push(texts)
      if (likeSibling(level) && texts.length * 2 >= size) break
    }
    return found
  }

  /** Rules out most rows of a long table at little cost. */
  mayHold(element: Element, letters: string): boolean {
    const row = element.closest('tr')
    if (!row) return true
    let holds = this.#holding.get(row)
    // A component's text may be in its shadow tree.
    holds ??= lettersOf(row.textContent).includes(letters) || Array.from(row.querySelectorAll('td > *')).some(shadowOf)
    this.#holding.set(row, holds)
    return holds
  }

  #textsOf(level: Element, own: Element[]): RowText[] {
    const skips = (inner: Element): boolean =>
      own.includes(inner) || (inner.localName !== 'span' && inner.matches(ACTIONS))
    const isTable = level.matches(TABLE_ROW)
    const placed = ({ text, holder }: Text): RowText => ({
      text,
      column: isTable ? this.columnOf(holder) : level.contains(holder.closest(HEADING)) ? TITLE_COLUMN : undefined,
    })
    return textsIn(level, MAX_TEXTS, skips)
      .filter(({ text }) => hasWords(text))
      .map(placed)
      .filter(({ column }) => !ACTIONS_HEADING.test(column ?? ''))
  }
}

function* levelsAround(element: Element): Generator<Element, undefined> {
  let level: Element | undefined = element
  for (let count = 0; level && count < MAX_LEVELS && !level.matches(BOUNDS); count++, level = parentOf(level))
    yield level
}

function headingsOf(table: Element): string[] {
  const HEAD = 'thead tr:last-child, tr:first-child:has(> th + th), [role=row]:has(> [role=columnheader])'
  // Component libraries put the headings in a table of their own.
  const head = table.querySelector(HEAD) ?? table.parentElement?.previousElementSibling?.querySelector('thead tr')
  return Array.from(head?.children ?? [], (cell) => textIn(cell))
}

/** The tags on the way to its first text, which two cards share even if one has lost its button. */
function shapeOf(element: Element): string {
  const [first] = textsIn(element, 1)
  let shape = first ? element.localName : ''
  for (let at = first?.holder; at && at !== element; at = parentOf(at))
    shape += ` ${at.localName}.${at.classList[0] ?? ''}`
  return shape
}

function likeSibling(element: Element): Element | undefined {
  let shape: string | undefined
  return [element.previousElementSibling, element.nextElementSibling].find((other): other is Element => {
    if (other?.localName !== element.localName || other.classList[0] !== element.classList[0]) return false
    shape ??= shapeOf(element)
    return shape !== '' && shape === shapeOf(other)
  })
}

/** What tells the row from the others: a number or a title that no other has, or else all that it says. */
function keysOf(row: Element, texts: RowText[]): RowText[] {
  const list = row.parentNode
  const all = list && list.childElementCount <= MAX_COMPARED ? squeezedText(list) : undefined
  const isUnique = ({ text }: RowText): boolean => {
    if (!list || all === undefined) return false
    const at = all.indexOf(text)
    if (at >= 0 && !all.includes(text, at + 1)) return true
    // 1001 is a part of 10012, and a component's text is in its shadow tree.
    return !Array.from(list.children).some(
      (other) =>
        other !== row &&
        (at < 0 || squeezedText(other).includes(text)) &&
        textsIn(other, MAX_TEXTS).some((one) => one.text === text),
    )
  }
  const lasting = texts.filter((text, index) => !isPassing(text, index))
  const [first] = lasting
  if (!first) return texts
  const identifier = lasting.slice(0, 2).find((text) => isIdentifier(text.text) && isUnique(text))
  if (identifier) return [...new Set([identifier, first])]
  if (!lasting.some(isUnique)) return texts
  // A card's description is rewritten more often than its title.
  return first.column === TITLE_COLUMN && isUnique(first)
    ? lasting.filter((one) => one === first || one.text.length < 25)
    : lasting
}

const squeezedText = (node: Node): string => (node.textContent ?? '').replaceAll(/\s{2,}/g, ' ')
