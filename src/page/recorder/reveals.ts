/** Knows when each part of the page came into view, and whether the pointer brought it up. */
import { descendants, holds, lineage, parentOf } from '../dom/tree'

/** A menu may wait this long before it opens. */
const HOVER_DELAY_MS = 1000
/** What appears this soon after a press or a key came from that. */
const AFTER_ACT_MS = 250
/** What a script adds to a row for the pointer's sake comes at once. What comes later was being loaded anyway. */
const AT_ONCE_MS = 150
const MENU_GAP = 24
const KIN = 4
const ROW_HEIGHT = 200
const LEAST_REST_MS = 25
/** A survey is followed by a rest of this many times its own length. */
const REST_FACTOR = 8
const TRAIL_LENGTH = 20

interface Reveal {
  at: number
  hovered?: Element
}

const reveals = new WeakMap<Element, Reveal>()
const surveyed = new WeakSet<Element>()
let shown: Set<Element> | undefined
let trail: { element: Element; at: number }[] = []
let actedAt = -Infinity
let restsUntil = 0
/** When the page or the pointer last changed, which on a large page is well before the survey. */
let changedAt = 0
let timer: ReturnType<typeof setTimeout> | undefined

function isDrawn(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false
  const { height, right } = element.getBoundingClientRect()
  // Menus are also put away by shrinking them, or far to the left.
  return height > 0 && right + scrollX > 0
}

export const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position)

/** A menu floats beside what opens it, and a row's buttons stand in the row. */
function belongsTo(part: Element, hovered: Element, afterMs: number): boolean {
  const box = part.getBoundingClientRect()
  if (floats(part)) {
    const { left, right, top, bottom } = hovered.getBoundingClientRect()
    if (Math.max(box.left - right, left - box.right, box.top - bottom, top - box.bottom) < MENU_GAP) return true
  }
  if (afterMs > AT_ONCE_MS && !surveyed.has(part)) return false
  const row = lineage(hovered)
    .take(KIN)
    .find((around) => holds(around, part))
  return row !== undefined && row !== document.body && row.getBoundingClientRect().height < ROW_HEIGHT
}

function hoveredFor(part: Element, now: number): Element | undefined {
  const last = trail.findLast(({ element }) => !holds(part, element))
  if (!last || now - last.at > HOVER_DELAY_MS || now - actedAt < AFTER_ACT_MS) return undefined
  return belongsTo(part, last.element, now - last.at) ? last.element : undefined
}

function survey(): void {
  clearTimeout(timer)
  timer = undefined
  const now = performance.now()
  const before = shown
  const all = descendants(document)
  shown = new Set(all.filter(isDrawn))
  const fresh = before ? shown.difference(before) : new Set<Element>()
  for (const part of fresh) {
    const parent = parentOf(part)
    reveals.set(part, { at: now, hovered: parent && fresh.has(parent) ? undefined : hoveredFor(part, changedAt) })
  }
  for (const element of all) surveyed.add(element)
  restsUntil = performance.now() + Math.max(LEAST_REST_MS, (performance.now() - now) * REST_FACTOR)
}

export function surveySoon(): void {
  changedAt = performance.now()
  timer ??= setTimeout(survey, restsUntil - performance.now())
}

export function notePointer(element: Element): void {
  if (trail.at(-1)?.element === element) return
  trail = [...trail, { element, at: performance.now() }].slice(-TRAIL_LENGTH)
  surveySoon()
  if (performance.now() >= restsUntil) survey()
}

/** Call it before asking what has come into view. */
export function catchUp(): void {
  if (timer !== undefined) survey()
}

export function noteAct(): void {
  // No observer tells of what opens in a shadow root, or by a style such as `:checked`.
  surveySoon()
  actedAt = performance.now()
  trail = []
}

/** What the pointer has to be over, in this order, for the element to be there. */
export function hoversFor(element: Element, depth = 0): Element[] {
  const hovered = lineage(element)
    .map((part) => reveals.get(part)?.hovered)
    .find((one) => one !== undefined && isDrawn(one))
  return hovered && depth < KIN ? [...hoversFor(hovered, depth + 1), hovered] : []
}

/** The element or something around it has come into view since that time. */
export const appearedSince = (element: Element, time: number): boolean =>
  lineage(element).some((part) => (reveals.get(part)?.at ?? -Infinity) > time)

export function forgetReveals(): void {
  clearTimeout(timer)
  shown = timer = undefined
  trail = []
}
