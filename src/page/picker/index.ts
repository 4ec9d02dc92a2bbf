/** The element picker, and the count of a selector's matches. */
import type { Matches, Picked, PickGoal } from '../../shared/picker'
import { shorten, squeeze } from '../dom/text'
import { elementAt, focusedElement, lineage, parentOf } from '../dom/tree'
import { isShown } from '../dom/visibility'
import { extractList, readText } from '../reading'
import { signsOf } from '../signs/take'
import { query } from '../targets/query'
import { columnName, itemAt, selectorForAlike, selectorForItems, selectorWithin } from './lists'
import { partAt, selectorForPart } from './lasting'
import { mark } from './marks'
import { selectorForNext } from './next'
import { describePart, itemsMeantBy, itemsOf } from './offer'
import { controlAt, selectorForOne } from './one'

const FLASH_MS = 1200
const SAMPLE_LENGTH = 80
const SWALLOWED = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu']

const SELECTORS_FOR = {
  one: selectorForOne,
  items: selectorForItems,
  alike: selectorForAlike,
  part: selectorForPart,
  next: selectorForNext,
}

let giveUp: (() => void) | undefined

function matchesOf(selector: string, { kind, within = '' }: PickGoal): Element[] {
  if (kind === 'one' || kind === 'part' || kind === 'next') return query(selector, document, isShown).counted
  if (kind !== 'column') return itemsOf(selector)
  const css = selector.replace(/(?<!\s)\s*@[\w:.-]+$/, '').replace(/^[>+~]/, ':scope $&')
  return itemsOf(within).flatMap((item) => (css ? (item.querySelector(css) ?? []) : item))
}

function describe(element: Element, { kind, within = '' }: PickGoal): Picked | undefined {
  const name = columnName(element)
  if (kind !== 'column') {
    return { selector: SELECTORS_FOR[kind](element), name }
  }
  const items = itemsOf(within)
  const known = new Set(items)
  const item = lineage(element).find((above) => known.has(above))
  const attribute = element.matches('img') ? '@src' : ''
  return item && { selector: selectorWithin(item, element, items) + attribute, name }
}

/** What the person means by pointing at `element`. */
function meantBy(element: Element, { kind }: PickGoal): Element {
  if (kind === 'one' || kind === 'next') return controlAt(element)
  if (kind === 'part') return partAt(element)
  return (kind === 'items' && itemAt(element)) || element
}

/** Waits for the person to click an element, which the page does not notice. `null` is giving up. */
export function pick(goal: PickGoal): Promise<Picked | null> {
  cancel()
  const { promise, resolve } = Promise.withResolvers<Picked | null>()
  const listening = new AbortController()
  const options = { capture: true, signal: listening.signal }
  let pointedAt: Element | undefined
  /** The element on offer comes last, after those that the arrow key has widened from. */
  let trail: Element[] = []
  let offered: (() => Picked) | undefined

  function offer(elements: Element[]): void {
    const element = elements.at(-1)
    const isSame = element === trail.at(-1)
    trail = elements
    if (isSame) return
    if (element && goal.kind === 'part') {
      // Its selector takes too long to find for each move of the pointer.
      offered = () => ({ selector: selectorForPart(element), name: '', part: describePart(element) })
      return mark((!goal.signs && itemsMeantBy(element)) || [element])
    }
    const picked = element && describe(element, goal)
    offered = picked && (() => picked)
    mark(picked ? matchesOf(picked.selector, goal) : [])
  }

  function pointAt(element: Element | undefined): void {
    if (element === pointedAt) return
    pointedAt = element
    offer(element && !element.matches('iframe, frame') ? [meantBy(element, goal)] : [])
  }

  function finish(picked: Picked | null): void {
    giveUp = undefined
    mark([])
    const element = trail.at(-1)
    resolve(picked && element && goal.signs ? { ...picked, target: { signs: signsOf(element, goal.signs) } } : picked)
    // The rest of this click is still to be swallowed.
    setTimeout(() => listening.abort())
  }

  function swallow(event: Event): void {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  function onKey(event: KeyboardEvent): void {
    const current = trail.at(-1)
    const wider = current && parentOf(current)
    if (event.key === 'Escape') finish(null)
    else if (event.key === 'Enter' && offered) finish(offered())
    else if (event.key === 'ArrowUp' && wider) offer([...trail, wider])
    else if (event.key === 'ArrowDown' && trail.length > 1) offer(trail.slice(0, -1))
    else return
    swallow(event)
  }

  function onRelease(event: PointerEvent): void {
    pointAt(elementAt(event))
    if (event.button === 0 && offered) finish(offered())
  }

  giveUp = () => finish(null)
  addEventListener('pointermove', (event) => giveUp && pointAt(elementAt(event)), options)
  addEventListener('pointerout', (event) => event.relatedTarget ?? pointAt(undefined), options)
  addEventListener('focusin', () => pointAt(focusedElement()), options)
  addEventListener('keydown', onKey, options)
  // A disabled control gets no click, but it does get this.
  addEventListener('pointerup', onRelease, options)
  for (const type of SWALLOWED) addEventListener(type, swallow, options)
  return promise
}

export function cancel(): void {
  giveUp?.()
}

const sampleOf = (text: string | null | undefined): string => shorten(squeeze(text ?? ''), SAMPLE_LENGTH)

export function count(selector: string, goal: PickGoal, shouldMark: boolean): Matches {
  try {
    if (shouldMark && !giveUp) flash(selector, goal)
    if (goal.kind !== 'column') {
      const matches = matchesOf(selector, goal)
      return { count: matches.length, sample: matches[0] && sampleOf(readText(matches[0])) }
    }
    const cells = extractList(goal.within ?? '', { cell: selector }).map(({ cell }) => cell)
    const filled = cells.filter((cell) => cell !== null)
    const isLinkText =
      !selector.includes('@') && extractList(goal.within ?? '', { href: `${selector}@href` }).some(({ href }) => href)
    return { count: filled.length, items: cells.length, sample: sampleOf(filled[0]), isLinkText }
  } catch {
    return { count: 0, invalid: true }
  }
}

function flash(selector: string, goal: PickGoal): void {
  try {
    mark(matchesOf(selector, goal), FLASH_MS)
  } catch {
    // A column that is not plain CSS is counted, but not marked.
  }
}
