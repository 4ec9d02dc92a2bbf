// Which control an input would set off. The gate judges an act by that control's names.
import type { Point } from '../../shared/geometry'
import { PRESSING_KEYS, type Trigger, type TriggerKey } from '../../shared/page-agent'
import { Namer } from '../aria/names'
import { isControl, roleOf } from '../aria/roles'
import { idOf } from '../dom/nodes'
import { shorten, squeeze, textOf } from '../dom/text'
import { descendants, elementAt, focusedElement, lineage, referredBy, rootOf } from '../dom/tree'
import { isShown } from '../dom/visibility'
import { boxOf } from './box'
import { kindOf } from './controls'

const MAX_NAME = 200
/** An element without a role that says more than this is content, and no button. */
const MAX_CAPTION = 60
const MAX_SURROUNDINGS = 4000
const TICKING = /\d+:\d\d(?::\d\d)?|\d+ ?(?:s(?:ec(?:ond)?s?)?|min(?:ute)?s?)\b|\d+ ?(?:秒|分[钟鐘]?)/g

const captionOf = (element: Element): string =>
  element instanceof HTMLInputElement && roleOf(element) === 'button' ? element.value : squeeze(textOf(element))

function triggerOf(control: Element): Trigger {
  const role = isControl(control) ? roleOf(control) : 'clickable'
  const said = [new Namer().nameOf(control), captionOf(control), control.getAttribute('title') ?? '']
  const names = [...new Set(said)].filter(Boolean).map((name) => shorten(name, MAX_NAME))
  return { node: idOf(control), role, names, box: boxOf(control) }
}

/** A field's content is what was typed, and a press on one sets nothing off. */
const unlessField = (control: Element | undefined): Trigger | undefined =>
  control && !kindOf(control) ? triggerOf(control) : undefined

/** Without a control, the nearest thing that says something: an icon's name is its wrapper's. */
function captioned(element: Element): Element | undefined {
  const named = lineage(element)
    .take(3)
    .find((part) => part.textContent?.trim() || new Namer().nameOf(part))
  return named && named !== document.body && captionOf(named).length <= MAX_CAPTION ? named : undefined
}

function triggerAround(element: Element): Trigger | undefined {
  const control = lineage(element).find((part) => isControl(part) || part instanceof HTMLLabelElement)
  if (!(control instanceof HTMLLabelElement)) return unlessField(control ?? captioned(element))
  return unlessField(control.control ?? control)
}

export function triggerAt(point: Point): Trigger | undefined {
  const hit = elementAt(point)
  return hit && triggerAround(hit)
}

function defaultButton(field: Element): Element | undefined {
  const form = 'form' in field && field.form instanceof HTMLFormElement ? field.form : field.closest('form')
  if (!form) return undefined
  const buttons = Array.from(rootOf(form).querySelectorAll<HTMLButtonElement | HTMLInputElement>('button, input'))
  return buttons.find((button) => button.form === form && (button.type === 'submit' || button.type === 'image'))
}

/** Where no form says what Enter does, a page's script usually does what the only button beside the field does. */
function onlyButtonBeside(field: Element): Element | undefined {
  for (const around of lineage(field).drop(1).take(3)) {
    const buttons = descendants(around).filter((inner) => roleOf(inner) === 'button' && isShown(inner))
    if (buttons.length > 0 || around === document.body) return buttons.length === 1 ? buttons[0] : undefined
  }
  return undefined
}

export function triggerByKey({ key, withControl, withAlt }: TriggerKey): Trigger | undefined {
  if (withAlt && key.length === 1) {
    const keyed = document.querySelector(`[accesskey="${CSS.escape(key)}" i]`)
    if (keyed) return triggerAround(keyed)
  }
  const focused = focusedElement()
  if (!focused || focused === document.body || !PRESSING_KEYS.has(key)) return undefined
  const [active] = referredBy(focused, 'aria-activedescendant')
  const kind = kindOf(focused)
  if (active && (key === 'Enter' || !kind)) return triggerAround(active)
  const isTick = focused.matches('input[type=checkbox], input[type=radio]')
  if (!kind && !(isTick && key === 'Enter')) return triggerAround(focused)
  if (key !== 'Enter') return undefined
  // In a form's text area, Enter alone begins a line.
  const isMultiline = kind === 'editor' || focused instanceof HTMLTextAreaElement
  const submit = defaultButton(focused)
  if (submit) return isMultiline && !withControl ? undefined : triggerOf(submit)
  return unlessField(onlyButtonBeside(focused))
}

/** What a person would judge an act by: the text and the fields around its control, less what ticks. */
export function surroundingsOf(control: Element): string {
  const start = lineage(control).find((part) => part.matches('form, dialog, [role$=dialog]')) ?? control
  let scope = start
  for (const around of lineage(start).drop(1)) {
    if (textOf(around).length > MAX_SURROUNDINGS) break
    scope = around
  }
  const values = descendants(scope).map((field) =>
    field instanceof HTMLInputElement
      ? `${field.value} ${field.checked}`
      : field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement
        ? field.value
        : undefined,
  )
  return JSON.stringify([textOf(scope).replaceAll(TICKING, ''), values.filter((value) => value !== undefined)])
}
