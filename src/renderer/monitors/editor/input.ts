/** The way from a monitor's form to its input. */
import i18next from 'i18next'
import { isText, valueAt } from '../../../shared/dotted-paths'
import { type MonitorInput, monitorInput } from '../../../shared/monitors'
import { readNumber } from '../../../shared/numbers'
import { cellText } from '../../../shared/results'
import { columnsFrom, type DraftRow, type Problem, stepFrom } from '../../templates/draft'
import { type Draft, LOGIN_TEMPLATE, operandOf, type TestDraft } from './draft'

const LOGIN_PATHS = ['loginUrl', 'credentials.username', 'credentials.password'].map((path) => `login.input.${path}`)
const SECRET_PATHS = ['password', 'totp'].map((name) => `login.input.credentials.${name}`)
const REQUIRED: Problem = { kind: 'required' }

/** As people type it, with or without separators. */
export const typedNumber = (text: string): number | undefined => readNumber(text, '.').value

function testFrom({ type, field, operand }: TestDraft, isOfList: boolean): DraftRow {
  const name = operandOf(type)
  const given = name === 'value' || name === 'percent' ? (typedNumber(operand) ?? operand) : operand
  const hasField = isOfList && field && type !== 'visual' && type !== 'js'
  return { type, ...(name && { [name]: given }), ...(hasField && { field }) }
}

function listOf(draft: Draft, problems: Map<string, Problem>): DraftRow {
  const { itemSelector, key, filters, paging, condition } = draft
  const fieldMappings = columnsFrom(draft.columns, 'list.fieldMappings', problems)
  const need = (path: string, name: string): void => {
    if (!Object.hasOwn(fieldMappings, name)) problems.set(path, REQUIRED)
  }
  for (const name of key) need('list.key', name)
  if (condition.field || operandOf(condition.type) === 'value') need('checkCondition.field', condition.field)
  // The schema's union would name no row.
  for (const [index, { type, field, operand }] of filters.entries()) {
    need(`list.where.${index}.field`, field)
    const isEmpty = operandOf(type) === 'value' ? typedNumber(operand) === undefined : !operand.trim()
    if (isEmpty) problems.set(`list.where.${index}.operand`, REQUIRED)
  }
  const isWayMissing = (paging === 'next' || paging === 'urlTemplate') && !draft[paging].trim()
  if (isWayMissing) problems.set(`list.pagination.${paging}`, REQUIRED)
  const way = paging === 'none' ? undefined : { [paging]: paging === 'scroll' || draft[paging] }
  return {
    itemSelector,
    fieldMappings,
    key: key.length === 1 ? key[0] : key,
    where: orNothing(filters.map((filter) => testFrom(filter, true))),
    pagination: way && { ...way, maxPages: Number(draft.maxPages) },
  }
}

const orNothing = <Value extends { length: number }>(value: Value): Value | undefined =>
  value.length > 0 ? value : undefined

/** The input that a draft stands for if it is sound, and its problems by the dotted path of each field. */
export function inputOf(draft: Draft): { input?: MonitorInput; problems: Map<string, Problem> } {
  const problems = new Map<string, Problem>()
  const { scope, keepAlive, login } = draft
  const given = {
    url: draft.url,
    selector: { page: undefined, part: draft.selector, list: orNothing(draft.within) }[scope],
    list: scope === 'list' ? listOf(draft, problems) : undefined,
    checkCondition: testFrom(draft.condition, scope === 'list'),
    ignore: orNothing(draft.ignore.map(({ selector }) => cellText(selector)).filter((one) => one.trim())),
    ignoreText: orNothing(draft.ignoreText.split('\n').filter((line) => line.trim())),
    steps: orNothing(draft.steps.map((step, index) => stepFrom(step, `steps.${index}`, problems))),
    locale: orNothing(draft.locale.trim()),
    name: orNothing(draft.name.trim()),
    notify: draft.notify,
    login,
    keepAlive: keepAlive && {
      interval: Math.round(60 * Number(keepAlive.minutes)),
      url: orNothing(keepAlive.url.trim()),
    },
  }
  for (const path of login?.template === LOGIN_TEMPLATE ? LOGIN_PATHS : []) {
    if (!valueAt(given, path)) problems.set(path, REQUIRED)
  }
  for (const path of SECRET_PATHS) {
    if (isText(valueAt(given, path))) problems.set(path, { message: i18next.t('monitors.login.onlySecret') })
  }
  const { data, error } = monitorInput.safeParse(given)
  for (const { path, message, code } of error?.issues ?? []) {
    const at = path.join('.').replace(/^(ignoreText)\..*/, '$1')
    const isMissing = cellText(valueAt(given, at)).trim() === ''
    const isKnown = problems.keys().some((known) => `${known}.`.startsWith(`${at}.`))
    if (!isKnown)
      problems.set(
        at,
        isMissing ? REQUIRED : { message: code === 'invalid_type' ? i18next.t('monitors.notANumber') : message },
      )
  }
  return { input: data && problems.size === 0 ? { ...data, ...draft.timing } : undefined, problems }
}
