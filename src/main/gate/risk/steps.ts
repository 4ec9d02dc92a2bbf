import { isRecord, isText } from '../../../shared/dotted-paths'
import type { RiskyStep } from '../../../shared/gate'
import { isLasting, spellSigns } from '../../../shared/signs'
import { judge, wordsOf } from './rule'

const PRESSING = new Set([
  'click',
  'doubleClick',
  'setChecked',
  'selectOption',
  'download',
  'uploadFile',
  'dragAndDrop',
])
const WORDED = /^(?:text|label)=(.*)/s
const QUOTED = /"([^"]*)"|'([^']*)'/g
const IDENTIFIER = /[#.]([\p{L}_][\p{L}\p{N}_-]*)/gu
/** What an author adds to the word that says what a control does. */
const TRIMMING = /\b(?:btn|button|link|icon|action|js|do)\b/g

/** What a selector says of its control: the text that it looks for, or its ids and classes. */
function namesIn(selector: string): string[] {
  const worded = WORDED.exec(selector)?.[1]
  if (worded !== undefined) return [worded]
  const quoted = Array.from(selector.matchAll(QUOTED), ([, double, single]) => double ?? single ?? '')
  // The parts before the last only say where the control is.
  const last =
    selector
      .replaceAll(QUOTED, '')
      .split(/[\s>+~]+/)
      .at(-1) ?? ''
  const identifiers = Array.from(last.matchAll(IDENTIFIER), ([, name = '']) => wordsOf(name).replaceAll(TRIMMING, ''))
  return [...quoted, ...identifiers]
}

function riskyStep(step: unknown): RiskyStep | undefined {
  if (!isRecord(step) || !isText(step.action) || !PRESSING.has(step.action)) return undefined
  const { action, labelOrValue } = step
  const target = step.target ?? step.to
  if (!isText(target) && !isLasting(target)) return undefined
  const names = isText(target) ? namesIn(target) : [target.signs.name ?? target.signs.icon ?? '']
  const isRisky =
    action === 'selectOption'
      ? judge({ role: 'option', names: [labelOrValue].flat().filter(isText) })
      : judge({ role: action === 'dragAndDrop' ? 'drop' : 'button', names })
  return isRisky ? { action, target: isText(target) ? target : spellSigns(target.signs) } : undefined
}

/** Whether a command is this listed step. A parameter may choose a lasting target's row, and never its name. */
export function isStepOf(listed: RiskyStep, name: string, args: Record<string, unknown>): boolean {
  const target = args.target ?? args.to
  if (listed.action !== name || !isLasting(target)) return listed.action === name && listed.target === target
  const control = spellSigns({ ...target.signs, row: undefined, section: undefined, dialog: undefined })
  const isRowOpen = listed.target.startsWith(`${control} in `) && listed.target.includes('{{', control.length)
  return isRowOpen || listed.target === spellSigns(target.signs)
}

/** The steps whose own text shows that they are risky. Any other is still judged when it meets its control. */
export const riskySteps = (steps: readonly unknown[]): RiskyStep[] => steps.flatMap((step) => riskyStep(step) ?? [])
