import { nearest } from '../../shared/nearest'
import type { Trigger } from '../../shared/triggers'
import { describe } from '../aria/describe'
import { valueOf } from '../aria/states'
import { idOf } from '../dom/nodes'
import { quote } from '../dom/text'
import { watchScheduling } from '../dom/time'
import { FINAL, Refused } from '../refusal'
import { byLikeness } from '../targets/by-text'
import { boxOf } from './box'
import { announceChange, letPageAnswer, successorOf } from './fields'

/** An exact label wins, then an exact value, then a label in any case. A part of a label is never enough. */
export function pick<Option>(
  wanted: string,
  options: Option[],
  labelOf: (option: Option) => string,
  valueOf: (option: Option) => string | null,
): Option | undefined {
  const [exact = [], anyCase = []] = byLikeness(wanted, options, labelOf, false)
  return exact[0] ?? options.find((option) => valueOf(option) === wanted) ?? anyCase[0]
}

const pickNative = (text: string, options: HTMLOptionElement[]): HTMLOptionElement | undefined =>
  pick(
    text,
    options,
    ({ label }) => label,
    ({ value }) => value,
  )

export function triggerByChoice(select: Element, wanted: string[]): Trigger {
  const options = Array.from(select.querySelectorAll('option'))
  const names = wanted.flatMap((text) => pickNative(text, options)?.label ?? [])
  return { node: idOf(select), role: 'option', names, box: boxOf(select) }
}

export async function selectNative(select: Element, wanted: string[]): Promise<void> {
  const refuse = (why: string, more = {}): Refused => new Refused('not_actionable', `${describe(select)} ${why}.`, more)
  if (!(select instanceof HTMLSelectElement)) throw refuse('is not a select', FINAL)
  if (wanted.length !== 1 && !select.multiple) throw refuse(`takes one choice, and not ${wanted.length}`, FINAL)
  const options = Array.from(select.options)
  const chosen = wanted.map((text) => {
    const option = pickNative(text, options)
    if (option?.matches(':disabled')) throw refuse(`has ${quote(text)} disabled`)
    if (option) return option
    const near = nearest(text, options, ({ label }) => label, 5)
    const offered = (near.length > 0 ? near : options.slice(0, 5)).map(({ label }) => quote(label)).join(', ')
    throw new Refused(
      'element_not_found',
      `${describe(select)} has no option ${quote(text)}. Among its options: ${offered}.`,
    )
  })
  const isChosen = (): boolean => options.every((option) => option.selected === chosen.includes(option))
  if (isChosen()) return
  select.focus({ preventScroll: true })
  const scheduled = watchScheduling()
  for (const option of options) option.selected = chosen.includes(option)
  announceChange(select)
  await letPageAnswer(scheduled)
  const now = successorOf(select)
  if (!(now instanceof HTMLSelectElement)) return
  // The page may have drawn the options anew, and several may share a value.
  const isKept = (option: HTMLOptionElement): boolean =>
    now.contains(option) ? option.selected : Array.from(now.selectedOptions).some(({ value }) => value === option.value)
  if (!chosen.every(isKept)) throw refuse(`went back to ${quote(valueOf(now, ''))}`, FINAL)
}
