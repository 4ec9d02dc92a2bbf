/** Turns the opening of a list, a search in it and the press on an option into one choice. */
import type { Signs } from '../../shared/signs'
import { hasOptionRole } from '../actions/choice/popup'
import { captionsIn, fieldTextsIn, widgetOf, withParts } from '../actions/choice/widget'
import { kindOf } from '../actions/controls'
import { Namer } from '../aria/names'
import { roleOf } from '../aria/roles'
import { descendants, holds, lineage, referredBy } from '../dom/tree'
import { signsOf } from '../signs/take'
import { awaitOutcome, Note } from './news'
import { appearedSince, floats } from './reveals'

const WIDGET_DEPTH = 4

/** What the person last pressed or typed in, which may turn out to be a select. */
interface Opener {
  element: Element
  widget: Element
  /** As they were before a choice changed what it says. */
  signs: Signs
  at: number
  /** The click, the search and the arrow keys that a choice takes the place of. */
  notes: Note[]
}

let opener: Opener | undefined

const isCombobox = (element: Element): boolean => roleOf(element) === 'combobox' && kindOf(element) !== 'select'

/** The element with the role is often a bare input beside what is pressed. */
function comboboxAt(element: Element): Element | undefined {
  const near = lineage(element)
    .take(WIDGET_DEPTH)
    .map((part) => (isCombobox(part) ? part : descendants(part).find(isCombobox)))
    .find(Boolean)
  return near && (holds(near, element) || holds(widgetOf(near), element)) ? near : undefined
}

export function noteOpener(element: Element, note?: Note): void {
  const box = comboboxAt(element) ?? element
  const [widget, signs] = [widgetOf(box), signsOf(box)]
  opener = { element, widget, signs, at: performance.now(), notes: note ? [note] : [] }
}

/** Typing and arrow keys belong to the select that they are in. */
export function noteSearch(field: Element, note: Note): void {
  if (opener && (holds(opener.widget, field) || isInList(field))) opener.notes.push(note)
  else noteOpener(field, note)
}

/** It floats over the page, and came up after the opener was used. */
export function isInList(element: Element): boolean {
  const from = opener
  if (!from || !appearedSince(element, from.at)) return false
  return lineage(element).some((part) => !holds(part, from.element) && floats(part))
}

/** A click that only focused a field is no step, until something that it brought up is used. */
export function tellOpenerOf(element: Element): void {
  if (!opener || opener.notes.some(({ act }) => act) || holds(opener.widget, element) || !isInList(element)) return
  opener.notes.push(new Note().tell({ action: 'click', on: opener.signs }))
}

function labelOf(element: Element): string | undefined {
  const option = lineage(element).find(hasOptionRole)
  if (option) return new Namer().nameOf(option)
  const captions = captionsIn(element)
  return captions.length === 1 ? captions[0]?.text : undefined
}

/** `note` becomes a choice once the opener shows the label of `option`. */
export function awaitChoice(option: Element, note: Note): void {
  const from = opener
  const label = labelOf(option)
  if (!from || !label) return
  const isList = (part: Element): boolean => holds(part, option) || roleOf(part) === 'listbox'
  const isShown = (): boolean => {
    const captions = captionsIn(from.widget, (part) => part !== from.widget && isList(part) && floats(part))
    return withParts([...captions.map(({ text }) => text), ...fieldTextsIn(from.widget)]).includes(label)
  }
  // A button that merely says the same as an item of its menu is no select.
  if (isShown() && !lineage(option).some((part) => roleOf(part) === 'option')) return
  awaitOutcome(() => {
    if (!isShown()) return false
    for (const earlier of from.notes.splice(0)) earlier.takeBack()
    note.tell({ action: 'selectOption', on: from.signs, labelOrValue: label })
    return true
  })
}

/** The option that Enter would choose. */
export function activeOption(focused: Element): Element | undefined {
  if (roleOf(focused) === 'option') return isInList(focused) ? focused : undefined
  const isOpen = opener && holds(opener.widget, focused) && focused.ariaExpanded !== 'false'
  return isOpen ? referredBy(focused, 'aria-activedescendant')[0] : undefined
}

/** A replay has no list open here: a choice shuts its own, and a mere look into one is no step. */
export const isOpenForNothing = (focused: Element): boolean =>
  focused.ariaExpanded === 'true' &&
  opener !== undefined &&
  holds(opener.widget, focused) &&
  !opener.notes.some(({ act }) => act)

export const forgetOpener = (): void => void (opener = undefined)
