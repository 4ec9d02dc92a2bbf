import { quote, squeeze, textOf, withoutNoise } from '../dom/text'
import { inWorld } from '../dom/world'
import { hintOf } from './hints'
import { CHECKABLE_ROLES, isEditor } from './roles'

const LISTED_OPTIONS = 30
const NO_VALUE = new Set(['button', 'checkbox', 'image', 'radio', 'reset', 'submit'])
const TOLD_TYPES = new Set(['color', 'date', 'datetime-local', 'file', 'month', 'password', 'time', 'week'])

// A "show password" button turns the field into a text field, and its value is still a password.
const passwordFields = inWorld('passwordFields', new WeakSet<Element>())

export const notePasswordField = (element: Element): void => void passwordFields.add(element)

/** Others show a password by putting a text field in its place. */
let replaceable: HTMLInputElement[] = []

/** Call it before input that may press such a button. */
export function notePasswordsIn(root: ParentNode): void {
  const fields = Array.from(root.querySelectorAll<HTMLInputElement>('input[type=password i]'))
  fields.forEach(notePasswordField)
  if (fields.length > 0) replaceable = fields
}

export function isPassword(element: Element): boolean {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false
  const { value } = element
  if (value && replaceable.some((field) => field.value === value && !field.checkVisibility())) return true
  const isMasked = element.isConnected && getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none'
  // Comboboxes ask for a new password only to keep the browser's own suggestions away.
  const asksForOne = element.autocomplete.endsWith('-password') && element.role !== 'combobox'
  if (element.type === 'password' || isMasked || asksForOne) notePasswordField(element)
  return passwordFields.has(element)
}

/** What a field shows. A password gives nothing. */
export function valueOf(element: Element, role: string): string {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return Array.from(element.files ?? [], (file) => file.name).join(', ')
    return NO_VALUE.has(element.type) || isPassword(element) ? '' : element.value
  }
  if (element instanceof HTMLTextAreaElement) return isPassword(element) ? '' : element.value
  if (element instanceof HTMLSelectElement)
    return Array.from(element.selectedOptions, (option) => option.label).join(', ')
  if (role === 'slider' || role === 'spinbutton') return element.ariaValueText ?? element.ariaValueNow ?? ''
  return isEditor(element) ? textOf(element).trim() : ''
}

export function checkedState(element: Element): boolean | 'mixed' | undefined {
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    // Some switches keep the input's own state out of step, and tell theirs by ARIA alone.
    if (element.role === 'switch' && element.ariaChecked) return element.ariaChecked === 'true'
    return element.indeterminate && element.type === 'checkbox' ? 'mixed' : element.checked
  }
  const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed')
  return state === null ? undefined : state === 'mixed' ? state : state === 'true'
}

export const isReadOnly = (element: Element): boolean =>
  element.ariaReadOnly === 'true' ||
  ((element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && element.readOnly)

function optionsOf({ options }: HTMLSelectElement): string {
  const labels = Array.from(options)
    .filter((option) => !option.hidden)
    .map((option) => squeeze(option.label))
  const more = labels.length > LISTED_OPTIONS ? ` +${labels.length - LISTED_OPTIONS} more` : ''
  return ` options=[${labels.slice(0, LISTED_OPTIONS).map(quote).join()}]${more}`
}

function fieldStates(element: Element, role: string, name: string): string {
  let states = ''
  const value = withoutNoise(valueOf(element, role))
  if (element instanceof HTMLInputElement) {
    if (TOLD_TYPES.has(element.type)) states += ` type=${element.type}`
    if (!value && element.value && isPassword(element)) states += ' filled'
  }
  const placeholder = squeeze(element.getAttribute('placeholder') ?? '')
  if (value) states += ` value=${quote(value)}`
  else if (placeholder && placeholder !== name) states += ` placeholder=${quote(placeholder)}`
  if (element instanceof HTMLSelectElement) states += optionsOf(element)
  if (role === 'slider') {
    const [min, max] = ['min', 'max'].map(
      (end) => element.getAttribute(`aria-value${end}`) ?? element.getAttribute(end),
    )
    if (min && max) states += ` range=${Number(min)}..${Number(max)}`
  }
  if (isReadOnly(element)) states += ' readonly'
  if (element.hasAttribute('required') || element.ariaRequired === 'true') states += ' required'
  if (element.ariaInvalid === 'true' || element.matches(':user-invalid')) states += ' invalid'
  return states
}

/** The words that follow a control's name in a snapshot, each after a space. */
export function statesOf(element: Element, role: string, name: string, disabled: boolean): string {
  const isPlain = role === 'link' || (role === 'button' && element.localName !== 'input')
  let states = isPlain ? '' : fieldStates(element, role, name)
  if (element.hasAttributes() || element.localName === 'summary') {
    const checked = checkedState(element)
    if (checked) states += checked === 'mixed' ? ' mixed' : CHECKABLE_ROLES.has(role) ? ' checked' : ' pressed'
    const details = element.localName === 'summary' ? element.parentElement : null
    const expanded = element.getAttribute('aria-expanded') ?? (details && String(details.hasAttribute('open')))
    if (expanded) states += expanded === 'true' ? ' expanded' : ' collapsed'
    if (element.getAttribute('aria-selected') === 'true') states += ' selected'
    if ((element.getAttribute('aria-current') ?? 'false') !== 'false') states += ' current'
  }
  if (disabled) states += ' disabled'
  // A calendar shows the same number in several months.
  const title =
    role === 'clickable' && /^\d\d?$/.test(name)
      ? squeeze(element.ariaLabel || element.getAttribute('title') || '')
      : ''
  if (title && title !== name) states += ` title=${quote(title)}`
  const hint = name ? '' : hintOf(element)
  return hint ? `${states} hint=${quote(hint)}` : states
}
