import { centreOf } from '../../shared/geometry'
import { hasListener, lineage, referredBy, rootOf } from '../dom/tree'
import { isControlLine } from './lines'

/** Why an element without a control's role may still be acted on. */
export type Sign = 'pointer' | 'listener' | 'item'

const MAX_NAME = 150
const MAX_ICON = 40
const MAX_GROUP = 30
const LISTS = new Set(['ul', 'ol', 'table', 'tbody'])
const ACTIVE_CURSORS = new Set(['pointer', 'grab', 'move', 'zoom-in', 'not-allowed'])
const LABELLED_WIDGETS = '[aria-labelledby]:is([role=combobox], [role=radiogroup], [aria-haspopup=listbox])'
const PICTURE = /!\[((?:(?!!\[)[^\]])*)\]/g

export const isActiveCursor = (cursor: string): boolean => ACTIVE_CURSORS.has(cursor)

export const hasWords = (text: string): boolean => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text)

export const withoutPictures = (text: string): string => text.replace(PICTURE, '').replace(/ {2,}/g, ' ')

export function isIcon(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect()
  return Math.min(width, height) > 0 && Math.max(width, height) <= MAX_ICON && element.textContent.trim() === ''
}

export function textOnShape(shape: Element): Element | undefined {
  const group = shape.parentElement
  if (!(shape instanceof SVGGeometryElement) || !group || group.childElementCount > MAX_GROUP) return undefined
  const box = shape.getBoundingClientRect()
  return Array.from(group.querySelectorAll('text')).find((text) => {
    const { x, y } = centreOf(text.getBoundingClientRect())
    return hasWords(text.textContent) && x > box.left && x < box.right && y > box.top && y < box.bottom
  })
}

/** A list that listens does so for its items. */
export const speaksForItems = (tag: string): boolean => LISTS.has(tag)

export function listens(element: Element, mayBeMarkedUp = true): boolean {
  if (hasListener(element)) return true
  if (!mayBeMarkedUp) return false
  return element.getAttribute('draggable') === 'true' || element.matches('video[controls], audio[controls]')
}

/** Tells the labels that only pass clicks on to the widget that they name. Make a new one for each reading. */
export class WidgetLabels {
  readonly #byRoot = new Map<Node, Set<Element>>()

  has(element: Element): boolean {
    const root = rootOf(element)
    if (element instanceof HTMLLabelElement && root.getElementById(element.htmlFor)) return true
    const slot = element.firstElementChild
    if (slot instanceof HTMLSlotElement && slot.assignedElements().some((label) => this.has(label))) return true
    if (!element.id) return false
    let labels = this.#byRoot.get(root)
    if (!labels) {
      const widgets = Array.from(root.querySelectorAll(LABELLED_WIDGETS))
      const outside = (widget: Element): Element[] =>
        referredBy(widget, 'aria-labelledby').filter(
          (label) => !label.contains(widget) && (label.localName === 'label' || !widget.contains(label)),
        )
      this.#byRoot.set(root, (labels = new Set(widgets.flatMap(outside))))
    }
    return labels.has(element)
  }
}

/** A data grid listens on all that fills a cell, whether or not the page has a use for that. */
export function isGridPlumbing(element: Element): boolean {
  const cell = lineage(element)
    .take(3)
    .find((around) => around.role === 'gridcell')
  const hasText = element.textContent !== '' || element.firstElementChild instanceof HTMLSlotElement
  if (!cell || !hasText || !cell.closest('[aria-rowcount], [aria-colcount]')) return false
  return cell === element || element.getBoundingClientRect().width >= cell.getBoundingClientRect().width * 0.9
}

/** One of several like it that each listen, such as a row or a card, and not a container that listens for its content. */
function isOneOfMany(element: Element): boolean {
  const isTwin = (other: Element | null): boolean =>
    other !== null && other.localName === element.localName && other.className === element.className && listens(other)
  return (
    element.matches('tr, li, [role=row]') ||
    isTwin(element.previousElementSibling) ||
    isTwin(element.nextElementSibling)
  )
}

function fillsThePage(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect()
  return width * height > (innerWidth * innerHeight) / 2
}

const asName = (line: string): string =>
  line
    .replace(/^\s*(?:[| ]+|#+ |\\)/, '')
    .replace(/ \|$/, '')
    .trim()

/** Beside words, a picture is mostly an icon that adds nothing to them. */
function tidied(name: string): string {
  if (!name.includes('![')) return name
  const words = withoutPictures(name).trim()
  return hasWords(words) ? words : name.replace(PICTURE, '$1')
}

/**
 * Decides how to list such an element, given the lines of its content. Gives its name and the lines that the name does
 * not replace, or nothing if it is only a wrapper.
 */
export function nameClickable(
  element: Element,
  sign: Sign,
  content: string[],
): { name: string; rest: string[] } | undefined {
  const holdsControls = content.some(isControlLine)
  if (!holdsControls) {
    const whole = content.length > MAX_NAME ? undefined : content.map(asName).join(' ').trim()
    if (whole !== undefined && whole.length <= MAX_NAME) return { name: tidied(whole), rest: [] }
    if (sign === 'listener' && fillsThePage(element)) return undefined
  } else if (sign === 'item' || (sign === 'listener' && !isOneOfMany(element))) return undefined

  const at = content.findIndex((line) => !isControlLine(line) && hasWords(withoutPictures(line)))
  if (at < 0) return undefined
  const name = asName(content[at] ?? '')
  if (name.length > MAX_NAME) return { name: `${name.slice(0, 40).toWellFormed()}…`, rest: content }
  return { name: tidied(name), rest: content.filter((line, index) => index !== at && line !== '|') }
}
