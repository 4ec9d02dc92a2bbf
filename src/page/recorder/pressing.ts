/** What a press on an element is, whether it comes from the pointer, Enter or the space bar. */
import type { Modifier, MouseButton } from '../../shared/commands/act'
import type { Signs } from '../../shared/signs'
import { isControl, roleOf } from '../aria/roles'
import { checkedState } from '../aria/states'
import { holds, lineage } from '../dom/tree'
import { signsOf } from '../signs/take'
import { awaitChoice, isInList, noteOpener, tellOpenerOf } from './choices'
import { awaitOutcome, Note } from './news'
import { hoversFor } from './reveals'

let lastUsed: Element | undefined

/** The control that a press on the element works, also by way of its label. */
export function controlOf(element: Element): Element | undefined {
  const found = lineage(element).find((part) => isControl(part) || (part instanceof HTMLLabelElement && part.control))
  return found instanceof HTMLLabelElement && !isControl(found) ? (found.control ?? undefined) : found
}

/** Tells the steps without which the element would not be there. */
export function tellWayTo(element: Element): void {
  // Whatever was clicked last has the pointer over it already.
  const hovers = hoversFor(element).filter((hovered) => !lastUsed || !holds(controlOf(hovered) ?? hovered, lastUsed))
  if (hovers.length === 0) tellOpenerOf(element)
  for (const hovered of hovers) new Note().tell({ action: 'hover', on: signsOf(hovered) })
  lastUsed = element
}

function awaitCheck(box: Element, note: Note): void {
  const before = checkedState(box)
  const on = signsOf(box)
  const isRadio = roleOf(box).endsWith('radio')
  awaitOutcome(() => {
    const checked = checkedState(box)
    if (checked === 'mixed' || checked === undefined || (isRadio ? !checked : checked === before)) return false
    note.tell({ action: 'setChecked', on, checked })
    return true
  })
}

export interface Pressed {
  element: Element
  on: Signs
  note: Note
}

export function tellPress(element: Element, how: { button?: MouseButton; modifiers?: Modifier[] } = {}): Pressed {
  const control = controlOf(element)
  const isOption = isInList(element)
  tellWayTo(element)
  const on = signsOf(element)
  const note = new Note().tell({ action: 'click', on, ...how })
  if (control && checkedState(control) !== undefined && roleOf(control) !== 'option') awaitCheck(control, note)
  else if (isOption) awaitChoice(element, note)
  else noteOpener(element, note)
  return { element, on, note }
}
