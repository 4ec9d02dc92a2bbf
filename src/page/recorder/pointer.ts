/** Clicks, double clicks and drags. */
import type { Modifier } from '../../shared/commands/act'
import { kindOf } from '../actions/controls'
import { descendants, eachChild, elementAt, holds } from '../dom/tree'
import { isDisabled } from '../dom/visibility'
import { signsOf } from '../signs/take'
import { isActiveCursor } from '../snapshot/clickable'
import { isControl } from '../aria/roles'
import { isInList, noteOpener } from './choices'
import { watchOutcome } from './news'
import { controlOf, type Pressed, tellPress, tellWayTo } from './pressing'
import { endTyping, isTypingIn, tellText } from './typing'

const DRAG_PIXELS = 12
const MODIFIERS: Modifier[] = ['Control', 'Meta', 'Alt', 'Shift']

let press: (Pressed & { x: number; y: number; over?: Element; isDrag?: boolean }) | undefined
let clicks: Pressed[] = []
/** The field that the pointer last went down on. */
let pressedField: Element | undefined

export const modifiersOf = (event: MouseEvent | KeyboardEvent): Modifier[] =>
  MODIFIERS.filter((modifier) => event.getModifierState(modifier))

export const wasPressed = (field: Element): boolean => field === pressedField

function isOnScrollbar({ offsetX, offsetY }: PointerEvent, element: Element): boolean {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element
  if (clientWidth === 0) return false
  return (scrollHeight > clientHeight && offsetX > clientWidth) || (scrollWidth > clientWidth && offsetY > clientHeight)
}

/** The room between controls. A replayed click would go to its middle, and might hit one of them. */
function isBackground(element: Element): boolean {
  if (element.matches('html, body')) return true
  if (isActiveCursor(getComputedStyle(element).cursor)) return false
  let hasText = false
  eachChild(element, (child) => (hasText ||= typeof child === 'string' && child.trim() !== ''))
  return !hasText && descendants(element).some((inner) => isControl(inner))
}

export function onPointerDown(event: PointerEvent): void {
  press = pressedField = undefined
  const element = elementAt(event)
  if (!element || event.button > 1 || isOnScrollbar(event, element)) return
  const control = controlOf(element)
  if (!control || !isTypingIn(control)) endTyping()
  if (control && isDisabled(control)) return
  if (control && ![undefined, 'file'].includes(kindOf(control))) {
    pressedField = control
    const isSearch = isInList(control)
    if (!isTypingIn(control)) tellWayTo(control)
    if (!isSearch && !isTypingIn(control)) noteOpener(control)
    return
  }
  if (!control && isBackground(element)) return noteOpener(element)
  const modifiers = modifiersOf(event)
  const how = { ...(event.button === 1 && { button: 'middle' as const }), ...(modifiers.length > 0 && { modifiers }) }
  press = { ...tellPress(element, how), x: event.x, y: event.y }
  clicks = [...clicks.slice(-1), press]
}

/** What is dragged often follows the pointer, so its destination is the last other thing that the pointer was over. */
export function onDragMove({ x, y }: MouseEvent): void {
  if (!press || (!press.isDrag && Math.hypot(x - press.x, y - press.y) < DRAG_PIXELS)) return
  const element = controlOf(press.element) ?? press.element
  press.isDrag = true
  const isOther = (under: Element): boolean => !holds(element, under) && under.textContent !== element.textContent
  const under = [elementAt({ x, y }) ?? [], document.elementsFromPoint(x, y)].flat().find(isOther)
  if (under && !holds(under, element)) press.over = under
}

export function onRelease(event: MouseEvent): void {
  if (pressedField && kindOf(pressedField) === 'slider') tellText(pressedField)
  onDragMove(event)
  const done = press
  press = undefined
  watchOutcome()
  if (!done?.isDrag) return
  const hasSelected = event.type === 'pointerup' && getSelection()?.containsNode(done.element, true)
  if (hasSelected && getSelection()?.isCollapsed === false && !controlOf(done.element)) return done.note.takeBack()
  if (done.over?.isConnected) done.note.tell({ action: 'dragAndDrop', on: done.on, to: signsOf(done.over) })
}

/** A drag of the browser's own that ends without a drop has done nothing, and nor has a finger that scrolls. */
export function onPressCancelled(): void {
  press?.note.takeBack()
  press = undefined
}

export function onDoubleClick(): void {
  const [first, second] = clicks.splice(0)
  if (!first || !second || pressedField || JSON.stringify(first.on) !== JSON.stringify(second.on)) return
  if (first.note.act?.action !== 'click' || second.note.act?.action !== 'click') return
  second.note.takeBack()
  first.note.tell({ action: 'doubleClick', on: first.on })
}

/** Only a menu of the page's own is a step. */
export function onContextMenu(event: MouseEvent): void {
  const element = elementAt(event)
  if (!element) return
  const { note } = tellPress(element, { button: 'right' })
  setTimeout(() => event.defaultPrevented || note.takeBack())
}
