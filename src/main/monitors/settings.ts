/** What makes a monitor's settings unusable, beyond their schema. */
import { z } from 'zod'
import { parseAddress } from '../../shared/address'
import { HandError } from '../../shared/errors'
import { conditionOf, filtersOf, keyColumns, type MonitorInput, type Watch } from '../../shared/monitors'
import { didYouMean } from '../../shared/nearest'
import { decimalMarkOf } from '../../shared/numbers'
import type { Timing } from '../../shared/schedules'
import { type Step, steps } from '../../shared/steps'
import { validate } from '../../shared/validate'

const DEFAULT_INTERVAL = 3600
const MAX_NAME_CHARS = 80

const invalid = (field: string, message: string, remedy?: string): HandError =>
  new HandError('invalid_input', `${field}: ${message}`, { field, remedy })

export const timingOf = ({ interval, cron, timezone }: MonitorInput): Timing => ({
  interval: interval ?? (cron === undefined ? DEFAULT_INTERVAL : undefined),
  cron,
  timezone,
})

export const withoutPassword = (address: string): string =>
  Object.assign(parseAddress(address), { username: '', password: '' }).href

export function defaultName(address: string): string {
  const { host, pathname, search, hash } = parseAddress(address)
  // A name shows in the tray and in notifications, where a token should not.
  const query = search.replaceAll(/(?<=[?&][^=&]*(?:token|key|secret|pass|sig|auth)[^=&]*=)[^&]+/gi, '…')
  return (host + pathname.replace(/\/$/, '') + query + hash).slice(0, MAX_NAME_CHARS)
}

/** The same for monitors that read the same. When it changes, the baseline is of no use. */
export function watchKey(watch: Watch): string {
  const { url, steps = [], selector, ignore = [], ignoreText = [], list, locale } = watch
  return JSON.stringify([url, steps, selector, conditionOf(watch), ignore, ignoreText, list, locale])
}

function checkColumns(watch: Watch): void {
  const { list } = watch
  const condition = conditionOf(watch)
  if (!list) {
    if ('field' in condition && condition.field) throw invalid('checkCondition.field', 'only a list has columns.')
    return
  }
  if (condition.type === 'visual' || condition.type === 'js') {
    throw invalid(
      'checkCondition.type',
      `a list can't be checked by ${condition.type}.`,
      'Give a selector in its place.',
    )
  }
  const columns = Object.keys(list.fieldMappings)
  const named = [
    ...keyColumns(list).map((field) => ['list.key', { field }] as const),
    ['checkCondition.field', condition] as const,
    ...filtersOf(list).map((filter) => ['list.where', filter] as const),
  ]
  const remedy = `The columns are ${columns.join(', ')}.`
  for (const [place, test] of named) {
    const { field } = test
    if (field === undefined && 'value' in test) throw invalid(place, 'name the column that holds the number.', remedy)
    if (field !== undefined && !columns.includes(field)) {
      throw invalid(place, `there is no column named ${field}.${didYouMean(field, columns)}`, remedy)
    }
  }
}

/** Throws for what no check could do, and gives the steps. */
export function checkWatch(watch: Watch): Step[] {
  checkColumns(watch)
  if (watch.locale && !decimalMarkOf(watch.locale)) throw invalid('locale', `there is no language ${watch.locale}.`)
  return validate(z.object({ steps }), { steps: watch.steps ?? [] }, 'The monitor').steps
}
