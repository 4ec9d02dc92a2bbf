/** The keys that are steps of their own. The others only edit a field or move the focus. */
import { kindOf } from '../actions/controls'
import { isControl, roleOf } from '../aria/roles'
import { checkedState } from '../aria/states'
import { focusedElement } from '../dom/tree'
import { signsOf } from '../signs/take'
import { activeOption, awaitChoice, isOpenForNothing, noteSearch } from './choices'
import { Note, watchOutcome } from './news'
import { modifiersOf } from './pointer'
import { tellPress } from './pressing'
import { afterKey, endTyping, expectText, isTextField, isTypingIn, tellText, textIn } from './typing'

const NEVER_STEPS = /^(?:Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Tab|Process|Dead|Unidentified|ContextMenu)$/
const MOVING = /^(?:Arrow\w+|Page\w+|Home|End| )$/
const EDITING = /^(?:[acvxyzbiu]|Backspace|Delete|Insert|Arrow\w+|Home|End)$/i
/** The window's own shortcuts, which a page may take for itself. */
const OF_THE_WINDOW = /^(?:(?:Control|Meta)\+(?:Shift\+)?[ackflnqrstw,=+\-0[\]]|F5|F6|F11)$/i

/** The element that has the focus when the steps so far have been played. */
let focusedByStep: Element | undefined

let last: { key: string; focused: Element; note?: Note } | undefined

export const forgetKeys = (): void => void (focusedByStep = last = undefined)

function strokeOf(event: KeyboardEvent): string {
  const isCharacter = event.key.length === 1 && event.key !== ' '
  const all = modifiersOf(event)
  // Shift alone is already in the character.
  const modifiers = isCharacter && all.join() === 'Shift' ? [] : all
  return [...modifiers, event.key === ' ' ? 'Space' : event.key].join('+')
}

function tellKey(event: KeyboardEvent, focused: Element): Note {
  const needsFocus = event.key !== 'Escape' && isTextField(focused) && !isTypingIn(focused)
  if (needsFocus && focused !== focusedByStep) tellPress(focused)
  focusedByStep = focused
  return new Note().tell({ action: 'pressKey', key: strokeOf(event) })
}

/** In a text of several lines Enter is a new line, unless the page takes it for "send". */
function onEnterInText(event: KeyboardEvent, field: Element): void {
  const content = (): string => (field instanceof HTMLTextAreaElement ? field.value : field.innerHTML)
  const [before, hadText] = [content(), textIn(field) !== '']
  const note = new Note().tell({ action: 'pressKey', key: strokeOf(event) })
  afterKey(() => {
    if (!field.isConnected || content() === before || (hadText && textIn(field) === '')) return endTyping()
    note.takeBack()
    tellText(field)
  })
}

function onKeyInField(event: KeyboardEvent, field: Element): boolean {
  const { key, ctrlKey, metaKey } = event
  const isShortcut = (ctrlKey || metaKey) && !event.getModifierState('AltGraph')
  if (key === 'Enter' && !isShortcut && !(field instanceof HTMLInputElement) && !activeOption(field)) {
    onEnterInText(event, field)
    return true
  }
  const isEditing = isShortcut ? EDITING.test(key) : !/^(?:Enter|Escape|Arrow(?:Up|Down)|F\d+)$/.test(key)
  if (isEditing || (key.startsWith('Arrow') && !field.matches('input:not([type=number])'))) expectText(field)
  else return false
  return true
}

const isPressedBy = (key: string, control: Element): boolean =>
  isControl(control) &&
  !isTextField(control) &&
  (checkedState(control) !== undefined && control instanceof HTMLInputElement
    ? key === ' '
    : key === 'Enter' || (key === ' ' && roleOf(control) !== 'link'))

export function onKeyDown(event: KeyboardEvent): void {
  const focused = focusedElement() ?? document.documentElement
  const { key } = event
  last = { key, focused }
  // The Enter that ends a composition belongs to the input method.
  if (event.isComposing || event.keyCode === 229 || NEVER_STEPS.test(key)) return
  if (key === 'Escape' && isOpenForNothing(focused)) return
  const kind = kindOf(focused)
  if (kind === 'slider' && MOVING.test(key)) return expectText(focused)
  if (kind === 'select' || (kind === 'value' && key !== 'Enter')) return
  if (isTextField(focused) && onKeyInField(event, focused)) return

  const option = key === 'Enter' ? activeOption(focused) : undefined
  if (!option && kind !== 'value' && isPressedBy(key, focused)) {
    endTyping()
    tellPress(focused)
  } else if (MOVING.test(key) || OF_THE_WINDOW.test(strokeOf(event))) {
    afterKey(() => {
      if (event.defaultPrevented) noteSearch(focused, tellKey(event, focused))
    })
  } else {
    const note = (last.note = tellKey(event, focused))
    endTyping()
    if (option) awaitChoice(option, note)
  }
  if (key !== ' ') watchOutcome()
}

/** The last key has typed into a field that we can't see, in a closed shadow root. It may be part of a password. */
export const takeBackKey = (): void => last?.note?.takeBack()

/** An arrow key chooses the next radio button, and the browser clicks that. */
export function onClick(): void {
  const radio = focusedElement()
  const isMoved = last?.key.startsWith('Arrow') && last.focused.matches('[type=radio]') && last.focused !== radio
  if (!isMoved || !radio?.matches('[type=radio]')) return
  last = undefined
  new Note().tell({ action: 'setChecked', on: signsOf(radio), checked: true })
}
