import { AppWindow, Crosshair, LockKeyhole, LogIn, Pencil, RotateCw } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ErrorData } from '../../shared/errors'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'
import { phrase } from '../i18n/index'
import { checkNow, edit, openAfresh } from './actions'

const isOfThePart = (error: ErrorData | undefined): boolean =>
  /^(?:selector|list|list\.itemSelector|list\.fieldMappings.*)$/.test(error?.field ?? '')

/** The one thing most likely to put a monitor right. `isShort` is for a row of the list. */
export function RemedyButton({ monitor, isShort }: { monitor: MonitorSummary; isShort?: boolean }) {
  const { t } = useTranslation()
  const { status, error, spaceId, signInUrl, url } = monitor
  const size = isShort ? 'h-6! px-2! text-xs' : ''
  if (status === 'signed_out') {
    return (
      <Button
        look={isShort ? 'plain' : 'primary'}
        icon={isShort ? undefined : LogIn}
        className={size}
        onClick={() => void openAfresh(spaceId, signInUrl ?? url)}
      >
        {t('page.signIn')}
      </Button>
    )
  }
  if (status !== 'failed' || !isOfThePart(error)) return null
  return (
    <Button
      icon={isShort ? undefined : Crosshair}
      className={size}
      onClick={() => void edit(monitor, { wantsPick: 'again' })}
    >
      {t(isShort ? 'monitors.pickAgain' : 'monitors.pickPartAgain')}
    </Button>
  )
}

/** Why the last check read nothing, with a button for each remedy that fits. */
export function Trouble({ monitor }: { monitor: MonitorSummary }) {
  const { t } = useTranslation()
  const { status, error, space, checking } = monitor
  const retry = (label: string) => (
    <Button icon={RotateCw} disabled={checking} onClick={() => checkNow(monitor)}>
      {label}
    </Button>
  )
  if (status === 'signed_out') {
    return (
      <div role="alert" className="flex gap-2 rounded-lg border border-warn/30 bg-warn/5 p-2.5">
        <LockKeyhole className="mt-0.5 text-warn" />
        <div className="min-w-0 flex-1 space-y-1">
          <p className="font-medium">{t('monitors.signedOut.title', { space })}</p>
          {error && <p className="wrap-anywhere select-text">{phrase(error.message)}</p>}
          <p className="text-muted">{t('monitors.signedOut.text')}</p>
          <div className="flex flex-wrap gap-1.5 pt-1.5">
            <RemedyButton monitor={monitor} />
            {retry(t('monitors.signedOut.done'))}
          </div>
        </div>
      </div>
    )
  }
  if (status !== 'failed' || !error) return null
  return (
    <ErrorBox error={error}>
      <RemedyButton monitor={monitor} />
      {error.field && (
        <Button icon={Pencil} onClick={() => void edit(monitor, { field: error.field })}>
          {t('common.edit')}
        </Button>
      )}
      {!isOfThePart(error) && (
        <Button icon={AppWindow} onClick={() => void openAfresh(monitor.spaceId, monitor.url)}>
          {t('remedies.showPage')}
        </Button>
      )}
      {retry(t('remedies.retry'))}
    </ErrorBox>
  )
}
