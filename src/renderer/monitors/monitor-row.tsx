import { RotateCw } from 'lucide-react'
import { memo, useDeferredValue } from 'react'
import { useTranslation } from 'react-i18next'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { IconButton } from '../common/button'
import { RelativeTime } from '../common/time'
import { phrase } from '../i18n/index'
import { checkNow, show } from './actions'
import { changeText } from './change-text'
import { MonitorMenu } from './monitor-menu'
import { RemedyButton } from './remedies'
import { isInTrouble, StatusIcon, statusOf, UnreadMark, valueText } from './status'

export const ROW_HEIGHT = 52

function LastResult({ monitor }: { monitor: MonitorSummary }) {
  const { t } = useTranslation()
  const { status, error, unread, summary, changedAt, checkedAt, value } = monitor
  if (status === 'signed_out') return <span className="text-warn">{t('monitors.status.signed_out')}</span>
  if (status === 'failed')
    return <span className="text-bad">{error ? phrase(error.message) : t('monitors.status.failed')}</span>
  // A change that nobody has seen matters more than the quiet checks since.
  const isNews = changedAt !== undefined && (status === 'changed' || unread > 0)
  const at = isNews ? changedAt : checkedAt
  const detail = isNews ? summary && changeText(summary, value === undefined) : valueText(value)
  return (
    <>
      {t(`monitors.status.${isNews ? 'changed' : status}`)}
      {at && ' · '}
      {at && <RelativeTime time={Date.parse(at)} />}
      {detail && ` · ${detail}`}
    </>
  )
}

export function NextCheck({ monitor: { checking, paused, nextAt } }: { monitor: MonitorSummary }) {
  const { t } = useTranslation()
  if (checking) return t('monitors.status.checking')
  return paused || !nextAt ? t('monitors.status.paused') : <RelativeTime time={Date.parse(nextAt)} />
}

export const MonitorRow = memo(({ monitor, top }: { monitor: MonitorSummary; top: number }) => {
  const { t } = useTranslation()
  const { id, name, url, unread, checking } = monitor
  // They show only under the pointer, and cost as much as all the rest, so the list is drawn before them.
  const hasTools = useDeferredValue(true, false)
  return (
    <li
      aria-label={name}
      className="group absolute inset-x-0 flex items-center gap-1 rounded-md pr-1 hover:bg-hover has-aria-expanded:bg-hover"
      style={{ top, height: ROW_HEIGHT }}
    >
      <button
        type="button"
        title={url}
        data-monitor={id}
        className="flex h-full min-w-0 flex-1 items-center gap-2.5 rounded-md pr-1 pl-2 text-left"
        onClick={() => show(id)}
      >
        <StatusIcon status={statusOf(monitor)} />
        <span className="min-w-0 flex-1">
          <span className="flex items-center gap-1.5">
            <span className={`truncate ${unread > 0 ? 'font-semibold' : 'font-medium'}`}>{name}</span>
            {unread > 0 && <UnreadMark count={unread} />}
          </span>
          <span className="block truncate text-xs text-muted">
            <LastResult monitor={monitor} />
          </span>
        </span>
      </button>
      {isInTrouble(monitor) && <RemedyButton monitor={monitor} isShort />}
      <div className="grid min-w-18 shrink-0 items-center justify-items-end *:col-start-1 *:row-start-1">
        <span className="pr-1 text-xs text-muted tabular-nums group-hover:opacity-0 group-has-focus-visible:opacity-0 group-has-aria-expanded:opacity-0">
          <span className="sr-only">{t('monitors.nextCheck')} </span>
          <NextCheck monitor={monitor} />
        </span>
        {hasTools && (
          <div className="relative flex opacity-0 group-hover:opacity-100 group-has-focus-visible:opacity-100 group-has-aria-expanded:opacity-100">
            <IconButton
              icon={RotateCw}
              label={t('monitors.checkNow')}
              disabled={checking}
              onClick={() => checkNow(monitor)}
            />
            <MonitorMenu monitor={monitor} />
          </div>
        )}
      </div>
    </li>
  )
})
