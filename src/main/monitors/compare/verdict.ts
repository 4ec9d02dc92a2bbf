import type { Check, ListRow } from '../../../shared/monitor-checks'
import {
  type Condition,
  conditionOf,
  keyColumns,
  type Test,
  type Watch,
  type WatchedList,
} from '../../../shared/monitors'
import { readNumber } from '../../../shared/numbers'
import type { SeenRow } from '../../../shared/in-page/content'
import type { Observation } from '../read/observation'
import { compareRows, keyOf, MAX_ROWS } from './rows'
import { holds, isNumberTest, passes, unreadable } from './tests'
import { textDifference } from './text-difference'
import { isSameText } from '../../../shared/ticking'

/** A longer text is no number, even if it has only one in it. */
const MAX_NUMBER_CHARS = 40

/** What the last sound check saw. */
export interface Known {
  text?: string
  rows?: ListRow[]
  value?: unknown
  /** The keys of the rows for which the condition holds, or one empty key if it holds for the whole. */
  holding?: string[]
}

export type Findings = Pick<
  Check,
  'value' | 'added' | 'removed' | 'changed' | 'matched' | 'difference' | 'percent' | 'rows'
>

export interface Verdict {
  differs: boolean
  alerted: boolean
  findings: Findings
  known: Known
}

const WHOLE = ''
const isTest = (condition: Condition): condition is Test => 'text' in condition || 'value' in condition

/** A condition alerts when it becomes true, and not for as long as it stays so. */
const turning = (isTrue: boolean, before: Known | undefined) => ({
  alerted: isTrue && !before?.holding?.length,
  holding: isTrue ? [WHOLE] : [],
})

function judgeValue(value: unknown, isTrue: boolean, text: string, before: Known | undefined): Verdict {
  const { alerted, holding } = turning(isTrue, before)
  const differs = before !== undefined && JSON.stringify(value) !== JSON.stringify(before.value)
  return { differs, alerted, findings: { value }, known: { value, holding, text } }
}

function judgeText(watch: Watch, { text, figures = text, mark }: Observation, before: Known | undefined): Verdict {
  const condition = conditionOf(watch)
  if (isNumberTest(condition)) {
    const { value, problem } = readNumber(figures, mark)
    if (problem) throw unreadable(problem, text, 'selector')
    return judgeValue(value, passes(condition, value), text, before)
  }
  const old = before?.text
  const differs = old !== undefined && !isSameText(old, text)
  const isNumber = watch.selector !== undefined && text.length <= MAX_NUMBER_CHARS
  const { value } = isNumber ? readNumber(figures, mark) : {}
  const findings = { value, difference: differs ? textDifference(old, text) : undefined }
  if (!isTest(condition)) return { differs, alerted: differs, findings, known: { text, value } }
  const { alerted, holding } = turning(holds(condition, text), before)
  return { differs, alerted, findings, known: { text, value, holding } }
}

const wholeRow = (row: ListRow): string => Object.values(row).join('\n')

export function rowPasses(test: Test, { cells, figures }: SeenRow, { mark }: Pick<Observation, 'mark'>): boolean {
  if (test.field === undefined) return holds(test, wholeRow(cells))
  const text = cells[test.field] ?? ''
  return holds(test, text, figures?.[test.field] ?? text, mark)
}

function checkHasNumbers(field: string, { rows = [], mark }: Observation): void {
  const texts = rows.map(({ cells, figures }) => figures?.[field] ?? cells[field] ?? '')
  if (texts.length > 0 && texts.every((text) => readNumber(text, mark).problem === 'none')) {
    throw unreadable('none', texts[0] ?? '', `list.fieldMappings.${field}`)
  }
}

function judgeList(condition: Condition, list: WatchedList, seen: Observation, before: Known | undefined): Verdict {
  const columns = keyColumns(list)
  const rows = (seen.rows ?? []).map(({ cells }) => cells)
  const { added, changed, removed: unseen } = compareRows(before?.rows ?? rows, rows, columns)
  // What a short scan did not reach may still be there.
  const [removed, carried] = seen.partial ? [[], unseen] : [unseen, []]
  const known = { rows: [...rows, ...carried].slice(0, MAX_ROWS) }
  const findings = { added, removed, changed, rows: rows.length }
  const differs = added.length + removed.length + changed.length > 0
  if (!isTest(condition)) {
    const field = 'field' in condition ? condition.field : undefined
    const alerted = field ? added.length + removed.length > 0 || changed.some(({ cells }) => field in cells) : differs
    return { differs, alerted, findings, known }
  }
  if (condition.field === undefined) {
    const { alerted, holding } = turning(holds(condition, known.rows.map(wholeRow).join('\n')), before)
    return { differs, alerted, findings, known: { ...known, holding } }
  }
  if (isNumberTest(condition)) checkHasNumbers(condition.field, seen)
  const held = new Set(before?.holding)
  const passing = (seen.rows ?? []).filter((row) => rowPasses(condition, row, seen)).map(({ cells }) => cells)
  const matched = passing.filter((row) => !held.has(keyOf(row, columns)))
  const holding = [...passing, ...carried.filter((row) => held.has(keyOf(row, columns)))].map((row) =>
    keyOf(row, columns),
  )
  return { differs, alerted: matched.length > 0, findings: { ...findings, matched }, known: { ...known, holding } }
}

/** Compares what was seen with what was known. `percent` is how much of a visual check's picture differs. */
export function judge(watch: Watch, seen: Observation, before: Known | undefined, percent?: number): Verdict {
  const condition = conditionOf(watch)
  if (condition.type === 'js') return judgeValue(seen.value ?? null, Boolean(seen.value), seen.text, before)
  if (condition.type === 'visual') {
    const differs = percent !== undefined && percent > 0 && percent >= condition.percent
    return { differs, alerted: differs, findings: { percent }, known: { text: seen.text } }
  }
  return watch.list ? judgeList(condition, watch.list, seen, before) : judgeText(watch, seen, before)
}
