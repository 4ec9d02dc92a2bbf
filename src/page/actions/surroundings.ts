// What stands around a control, and tells what pressing it means.
import { roleOf } from '../aria/roles'
import { squeeze } from '../dom/text'
import { descendants, lineage } from '../dom/tree'
import { isShown } from '../dom/visibility'
import { readText } from '../reading'
import { kindOf } from './controls'

const MAX_QUESTION = 400
const MAX_SURROUNDINGS = 8000
const DIALOG = `dialog, [role$=dialog], [role=tooltip], [aria-modal=true], [class*=popconfirm], [class*=popover],
  [class*=modal], [class*=dialog], .layui-layer`
/** These come and go by themselves. */
const PASSING = `[role=timer], [role=marquee], marquee, time, [class*=toast], [class*=snackbar], [class*=carousel],
  [class*=countdown], .ant-message, .el-message`

function withoutLast(text: string, part: string): string {
  const at = text.lastIndexOf(part)
  return at < 0 ? text : text.slice(0, at) + text.slice(at + part.length)
}

export function isBrief({ textContent: text }: Element, length: number): boolean {
  return (text ?? '').length <= MAX_SURROUNDINGS && squeeze(text ?? '').length <= length
}

/** The words of a small dialog without fields, less its buttons. With fields it is a form, which may only mention an act. */
export function questionAround(control: Element): string | undefined {
  let dialog: Element | undefined
  for (const part of lineage(control).filter((around) => around !== document.body && around.matches(DIALOG))) {
    if (!isBrief(part, MAX_QUESTION)) break
    dialog = part
    if (part.matches('dialog, [role], [aria-modal]')) break
  }
  if (!dialog) return undefined
  const inside = descendants(dialog)
  if (inside.filter((inner) => kindOf(inner) && isShown(inner)).length > 1) return undefined
  const captions = inside.filter((inner) => roleOf(inner) === 'button').map(readText)
  return squeeze(captions.reduceRight(withoutLast, readText(dialog)))
}

const contentOf = (field: Element): unknown =>
  field instanceof HTMLInputElement
    ? [field.value, field.checked]
    : field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement
      ? field.value
      : undefined

/** What a person would judge an act by: where its control leads, its row, and the text and the fields around it. */
export function surroundingsOf(control: Element): string {
  const row = lineage(control).find((part) => part.matches('tr, li, article, [role=row], [role=listitem]'))
  const form = lineage(control).find((part) => part.matches('form, dialog, [role$=dialog]'))
  let scope = form ?? row ?? control
  for (const around of lineage(scope).drop(1)) {
    if (readText(around).length > MAX_SURROUNDINGS) break
    scope = around
  }
  const inside = descendants(scope)
  const passing = inside.filter((inner) => inner.matches(PASSING) && !inner.contains(control)).map(readText)
  const text = squeeze(passing.reduce(withoutLast, readText(scope)))
  const ways = [control.getAttribute('href'), control.getAttribute('formaction'), form?.getAttribute('action')]
  return JSON.stringify([ways, row && readText(row), text, inside.map(contentOf).filter((one) => one !== undefined)])
}
