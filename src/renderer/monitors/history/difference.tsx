import { useTranslation } from 'react-i18next'
import type { Check } from '../../../shared/monitor-checks'
import { conditionOf, keyColumns, type MonitorInput } from '../../../shared/monitors'
import { phrase } from '../../i18n/index'
import { conditionText } from '../condition-text'
import { valueText } from '../status'
import { PictureDifference } from './picture-difference'
import { RowDifference } from './row-difference'
import { Words } from './words'

/** All that one check found. */
export function Difference({ check, input }: { check: Check; input?: MonitorInput }) {
  const { t } = useTranslation()
  const { difference, pictures, percent, value, error, partial, omitted, alerted } = check
  const condition = input && conditionOf(input)
  const isByTest = alerted && condition && condition.type !== 'changed' && condition.type !== 'visual'
  return (
    <>
      {error && <p className="wrap-anywhere whitespace-pre-wrap select-text">{phrase(error.message)}</p>}
      {isByTest && (
        <p className="pl-6 text-xs text-muted">{t('monitors.history.met', { condition: conditionText(condition) })}</p>
      )}
      {partial && <p className="text-xs text-warn">{t('monitors.history.partial', { reason: phrase(partial) })}</p>}
      {difference?.length ? (
        <p className="max-h-96 overflow-y-auto rounded-lg border bg-sunken p-2.5 wrap-anywhere whitespace-pre-wrap select-text">
          <Words parts={difference} />
        </p>
      ) : (
        value !== undefined &&
        typeof value !== 'number' && (
          <p className="rounded-lg border bg-sunken p-2.5 wrap-anywhere select-text">{valueText(value)}</p>
        )
      )}
      <RowDifference check={check} keys={input?.list ? keyColumns(input.list) : []} />
      {Boolean(omitted) && (
        <p className="text-xs text-muted">{t('monitors.history.omitted', { count: omitted ?? 0 })}</p>
      )}
      {percent !== undefined && <PictureDifference pictures={pictures} percent={percent} />}
    </>
  )
}
