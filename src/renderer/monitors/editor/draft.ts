/** A monitor as its form holds it. */
import i18next from 'i18next'
import type { ChannelInfo, Notify } from '../../../shared/alerts'
import { valueAt } from '../../../shared/dotted-paths'
import { type Condition, conditionOf, filtersOf, keyColumns, type MonitorInput } from '../../../shared/monitors'
import { DEFAULT_MAX_PAGES } from '../../../shared/pagination'
import type { ListOffer, OfferedColumn, Picked } from '../../../shared/picker'
import { cellText } from '../../../shared/results'
import type { Timing } from '../../../shared/schedules'
import { columnRowsOf, type DraftRow } from '../../templates/draft'

export const PAGINGS = ['none', 'next', 'scroll', 'urlTemplate'] as const
export const LOGIN_TEMPLATE = 'auto_login_action'

/** A condition or a row filter. `operand` is its text, number or script, as typed. */
export type TestDraft = { type: Condition['type']; field: string; operand: string }

export interface Draft {
  /** Tells one opening of the editor from the next. */
  opening: string
  /** Of the monitor that is being changed. */
  id?: string
  spaceId: string
  /** To give up the first pick is to give up the monitor. */
  wantsPick?: 'first' | 'again'
  /** The dotted path of the field to begin in. */
  field?: string
  /** The page's, in the live view. */
  title?: string
  /** What the last pick saw. */
  part?: Picked['part']

  url: string
  name: string
  scope: 'page' | 'part' | 'list'
  selector: string
  /** The part in which a list is looked for. */
  within: string
  condition: TestDraft
  itemSelector: string
  columns: DraftRow[]
  /** Every column that has been on offer, in order. */
  offered: DraftRow[]
  key: string[]
  filters: TestDraft[]
  paging: (typeof PAGINGS)[number]
  next: string
  urlTemplate: string
  maxPages: string
  ignore: DraftRow[]
  /** One pattern a line. */
  ignoreText: string
  /** Whether to ignore each thing that changes by itself, where the person has said. */
  noiseChoices: Record<string, boolean>
  steps: DraftRow[]
  locale: string
  timing: Timing
  notify: Notify
  channels: ChannelInfo[]
  login: MonitorInput['login']
  keepAlive?: { minutes: string; url: string }
}

export type Update = (changes: Partial<Draft> | ((old: Draft) => Partial<Draft>)) => void

export interface FieldsProps {
  draft: Draft
  update: Update
}

const OPERANDS = {
  changed: undefined,
  contains: 'text',
  missing: 'text',
  equals: 'text',
  below: 'value',
  above: 'value',
  visual: 'percent',
  js: 'source',
} as const

export const operandOf = (type: Condition['type']) => OPERANDS[type]

export const testDraftOf = (test: Condition): TestDraft => ({
  type: test.type,
  field: cellText(valueAt(test, 'field')),
  operand: cellText(Reflect.get(test, operandOf(test.type) ?? '')),
})

/** Its operand stays while it is of the same kind. */
export function withType(test: TestDraft, type: Condition['type']): TestDraft {
  const usual = type === 'visual' ? '1' : ''
  return { ...test, type, operand: operandOf(type) === operandOf(test.type) ? test.operand : usual }
}

export function draftOf(input: MonitorInput, spaceId: string, channels: ChannelInfo[] = []): Draft {
  const { url, name = '', selector = '', list, interval, cron, timezone, keepAlive } = input
  const { next = '', urlTemplate = '', maxPages = DEFAULT_MAX_PAGES } = list?.pagination ?? {}
  const columns = columnRowsOf(list?.fieldMappings ?? {})
  return {
    opening: crypto.randomUUID(),
    spaceId,
    url,
    name,
    scope: list ? 'list' : selector ? 'part' : 'page',
    selector,
    within: list ? selector : '',
    condition: testDraftOf(conditionOf(input)),
    itemSelector: list?.itemSelector ?? '',
    columns,
    offered: columns,
    key: list ? keyColumns(list) : [],
    filters: filtersOf(list ?? {}).map(testDraftOf),
    paging: PAGINGS.find((paging) => valueAt(list?.pagination, paging)) ?? 'none',
    next,
    urlTemplate,
    maxPages: String(maxPages),
    ignore: input.ignore?.map((one) => ({ selector: one })) ?? [],
    ignoreText: input.ignoreText?.join('\n') ?? '',
    noiseChoices: {},
    steps: input.steps ?? [],
    locale: input.locale ?? '',
    timing: { interval, cron, timezone },
    notify: channels.map(({ id }) => ({ channel: id })),
    channels,
    login: input.login,
    keepAlive: keepAlive && { minutes: String(keepAlive.interval / 60), url: keepAlive.url ?? '' },
  }
}

/** The picker's own words for columns that the page doesn't name, in the person's language. */
function translated(offer: ListOffer): ListOffer {
  const words: Record<string, string> = i18next.t('monitors.list.names', { returnObjects: true })
  const isFree = (word?: string): boolean => offer.columns.every(({ name }) => name !== word)
  const worded = (name: string): string =>
    name.replace(/^(?:text|title|link|time)(?= \d+$|$)/, (word) => (isFree(words[word]) && words[word]) || word)
  return {
    ...offer,
    key: offer.key.map(worded),
    columns: offer.columns.map((one) => ({ ...one, name: worded(one.name) })),
  }
}

const rowOf = ({ name, selector }: OfferedColumn): DraftRow => ({ name, selector })

/** What was set for the old list stays, if the new one has its key. */
function listFrom({ itemSelector, columns, key, next }: ListOffer, old: Draft): Partial<Draft> {
  const has = (name: string): boolean => columns.some((column) => column.name === name)
  const isSame = old.key.length > 0 && old.key.every(has)
  const had = (rows: DraftRow[], name: string): boolean => isSame && rows.some((row) => row.name === name)
  const isOn = ({ name, flaw }: OfferedColumn): boolean =>
    had(old.columns, name) || (!flaw && !had(old.offered, name) && !(isSame && old.id))
  const keepsPaging = isSame && (old.paging === 'scroll' || old.paging === 'urlTemplate')
  return {
    itemSelector,
    within: '',
    columns: columns.filter(isOn).map(rowOf),
    offered: columns.map(rowOf),
    key: isSame ? old.key : key,
    // A saved monitor's filter is never dropped unseen: the form shows that its column has gone.
    filters: old.filters.filter(({ field }) => old.id || has(field)),
    paging: keepsPaging ? old.paging : next ? 'next' : 'none',
    next: next ?? '',
  }
}

/** Rows have no picture and run no script. */
export function inScope({ condition }: Draft, scope: Draft['scope']): Partial<Draft> {
  const fits = scope !== 'list' || (condition.type !== 'visual' && condition.type !== 'js')
  return { scope, condition: fits ? condition : withType(condition, 'changed') }
}

/** A saved monitor stays one of a part or of a list, if it can. */
export function afterPick(old: Draft, { selector, part }: Picked): Partial<Draft> {
  const offer = part?.list && translated(part.list)
  const isList = offer && (old.id && old.scope !== 'page' ? old.scope === 'list' : offer.isMeant)
  const isPicture = part?.text === '' && !isList && old.condition.type === 'changed'
  return {
    ...(offer ? listFrom(offer, old) : !old.id && { itemSelector: '' }),
    ...inScope(old, isList ? 'list' : 'part'),
    ...(isPicture && { condition: withType(old.condition, 'visual') }),
    part: part && { ...part, list: offer },
    selector,
  }
}
