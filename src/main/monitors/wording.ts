/** What checks say, in history and in alerts. */
import type { Alert, Worded } from '../../shared/alerts'
import type { Check, ListRow, MonitorSummary, TextPart } from '../../shared/monitor-checks'
import type { Condition } from '../../shared/monitors'
import type { Findings } from './compare/verdict'

const MAX_SUMMARY_CHARS = 120
const MAX_LINE_CHARS = 300
const MAX_LINES = 20
const CONTEXT_CHARS = 30

const cut = (text: string, length: number): string => {
  const line = text.replaceAll(/\s+/g, ' ').trim()
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line
}

const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value))
const rowLine = (row: ListRow): string => Object.values(row).filter(Boolean).join(' · ')

/** Each line that differs, as it was and as it is. */
function changedLines(parts: readonly TextPart[]): [before: string, after: string][] {
  const pairs: [string, string][] = []
  let [before, after, differs] = ['', '', false]
  for (const { kind, text } of [...parts, { kind: 'same', text: '\n' }]) {
    if (kind !== 'added') before += kind === 'same' ? '' : text
    if (kind === 'added') after += text
    differs ||= kind !== 'same'
    if (kind !== 'same') continue
    const isClosed = [before, after].every((side) => side === '' || side.endsWith('\n'))
    const [head = '', ...rest] = (differs && isClosed ? `\n${text}` : text).split('\n')
    const end = rest.length > 0 ? head.slice(0, CONTEXT_CHARS) : head
    if (differs && rest.length > 0) pairs.push([before + end, after + end])
    if (differs && rest.length === 0) [before, after] = [before + head, after + head]
    else {
      const tail = rest.at(-1) ?? head
      before = after = tail.length > CONTEXT_CHARS ? `…${tail.slice(-CONTEXT_CHARS)}` : tail
      differs = false
    }
  }
  return pairs
}

/** What changed, a line for each thing. */
export function linesOf({ added = [], removed = [], changed = [], difference = [] }: Findings): string[] {
  const cellsLine = ({ cells }: (typeof changed)[number]): string =>
    Object.entries(cells)
      .map(([column, cell]) => `${column} ${cell.old ?? '∅'} → ${cell.new ?? '∅'}`)
      .join(', ')
  const signed = (sign: string, text: string): string[] =>
    text.split('\n').flatMap((line) => (line ? `${sign} ${line}` : []))
  return [
    ...added.map((row) => `+ ${rowLine(row)}`),
    ...removed.map((row) => `− ${rowLine(row)}`),
    ...changed.map((row) => `~ ${row.key}: ${cellsLine(row)}`),
    ...changedLines(difference).flatMap(([before, after]) => [...signed('−', before), ...signed('+', after)]),
  ]
}

/** The first words that differ, as they were and as they are, with any sign that is part of them. */
function firstChange(parts: readonly TextPart[]): [before: string, after: string] {
  const start = parts.findIndex(({ kind }) => kind !== 'same')
  const end = parts.findIndex(
    ({ kind, text }, index) => index > start && kind === 'same' && !/^[^\n\p{L}\d]{1,2}$/u.test(text),
  )
  const run = parts.slice(start, end < 0 ? undefined : end)
  const [sign = ''] = /\p{Sc}$/u.exec(parts[start - 1]?.text ?? '') ?? []
  const side = (without: TextPart['kind']): string =>
    run.flatMap(({ kind, text }) => (kind === without ? [] : text)).join('')
  return [sign + side('added'), sign + side('removed')]
}

export function summaryOf(findings: Findings, valueBefore: unknown): string {
  const { value, percent, added, removed = [], changed = [], matched = [], difference } = findings
  if (percent !== undefined) return `${Number(percent.toPrecision(2))}%`
  if (added) {
    const counts = Object.entries({ '+': added, '−': removed, '~': changed }).filter(([, rows]) => rows.length > 0)
    return (
      counts.map(([sign, rows]) => sign + rows.length).join(' ') ||
      cut(matched.map(rowLine).join('; '), MAX_SUMMARY_CHARS)
    )
  }
  const sides =
    (difference && firstChange(difference)) ?? [valueBefore, value].filter((side) => side !== undefined).map(shown)
  const [before, after] = sides.map((side) => cut(side, MAX_SUMMARY_CHARS / 2))
  if (after === undefined) return before ?? ''
  return before && after ? `${before} → ${after}` : before ? `− ${before}` : `+ ${after}`
}

function headline(name: string, condition: Condition): Worded {
  const subject = 'field' in condition && condition.field ? `${name}: ${condition.field}` : name
  switch (condition.type) {
    case 'below':
      return { en: `${subject} is below ${condition.value}`, zh: `${subject} 低于 ${condition.value}` }
    case 'above':
      return { en: `${subject} is above ${condition.value}`, zh: `${subject} 高于 ${condition.value}` }
    case 'contains':
    case 'equals':
      return {
        en: `${subject} shows "${cut(condition.text, 60)}"`,
        zh: `${subject} 出现了“${cut(condition.text, 60)}”`,
      }
    case 'missing':
      return {
        en: `${subject} does not show "${cut(condition.text, 60)}"`,
        zh: `${subject} 没有“${cut(condition.text, 60)}”`,
      }
    case 'js':
      return { en: `${subject} meets its condition`, zh: `${subject} 满足条件` }
    default:
      return { en: `${subject} changed`, zh: `${subject} 有变化` }
  }
}

type Source = Pick<MonitorSummary, 'id' | 'name' | 'url' | 'spaceId' | 'space'>

export function changeAlert({ id, name, url }: Source, condition: Condition, check: Check): Alert {
  const { matched, percent, summary = '' } = check
  const all = matched?.length ? matched.map(rowLine) : linesOf(check)
  const lines = all.slice(0, MAX_LINES).map((line) => cut(line, MAX_LINE_CHARS))
  if (all.length > MAX_LINES) lines.push(`… +${all.length - MAX_LINES + (check.omitted ?? 0)}`)
  const pictured = { en: `${summary} of the picture differs.`, zh: `画面有 ${summary} 不同。` }
  return {
    event: 'changed',
    title: headline(name, condition),
    text: percent === undefined ? lines.join('\n') || summary || url : pictured,
    url,
    data: { ...check, pictures: undefined, monitorId: id, name },
    destination: { place: { section: 'monitors', id, part: String(check.checkId) } },
  }
}

export function troubleAlert({ id, name, url, space, spaceId }: Source, check: Check, failures: number): Alert {
  const { signInUrl = url, error } = check
  const data = { ...check, monitorId: id, name }
  if (check.status === 'signed_out') {
    return {
      event: 'signed_out',
      title: { en: `${name} is signed out`, zh: `${name} 的登录已失效` },
      text: { en: `Sign in again in the Space "${space}".`, zh: `请在空间“${space}”中重新登录。` },
      url: signInUrl,
      data,
      destination: { page: { spaceId, url: signInUrl } },
    }
  }
  return {
    event: 'failed',
    title: { en: `${name} has failed ${failures} times in a row`, zh: `${name} 已连续 ${failures} 次检查失败` },
    text: [error?.message, error?.remedy].join('\n'),
    url,
    data,
    destination: { place: { section: 'monitors', id } },
  }
}
