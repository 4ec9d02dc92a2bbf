import { Radar, RotateCw } from 'lucide-react'
import { lazy, Suspense, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { conditionOf } from '../../shared/monitors'
import { call } from '../bridge'
import { Button } from '../common/button'
import { Empty } from '../common/empty'
import { shortAddress } from '../common/format'
import { useLoaded } from '../common/hooks'
import { complain } from '../common/notices'
import { Facts, PanelHeader } from '../common/panel'
import { describeTiming } from '../schedules/timing'
import { checkNow, openPage, show } from './actions'
import { conditionText } from './condition-text'
import { History } from './history/history'
import { MonitorMenu } from './monitor-menu'
import { NextCheck } from './monitor-row'
import { Trouble } from './remedies'

const Chart = lazy(() => import('./history/chart'))

/** Opening a monitor is reading it. What comes in later counts as read only while the person is at the window. */
function useReading({ id, unread }: MonitorSummary, part: string | undefined): void {
  const read = useEffectEvent(() => void (unread > 0 && call('markMonitorRead', { id }).catch(complain)))
  useEffect(() => read(), [part])
  useEffect(() => {
    if (document.hasFocus()) read()
    const listener = (): void => read()
    addEventListener('focus', listener)
    return () => removeEventListener('focus', listener)
  }, [unread])
}

function Body({ monitor, part }: { monitor: MonitorSummary; part?: string }) {
  const { t } = useTranslation()
  const { id, url, space, checkedAt, value } = monitor
  const input = useLoaded(monitor, () => call('showMonitor', { id }))?.input
  const values = useLoaded(checkedAt, () => call('monitorValues', { id }))
  const condition = input && conditionOf(input)
  useReading(monitor, part)
  const address = (
    <button
      type="button"
      title={url}
      className="block max-w-full truncate text-accent hover:underline"
      onClick={() => void openPage(monitor)}
    >
      {shortAddress(url)}
    </button>
  )
  const timing = (
    <>
      <NextCheck monitor={monitor} />
      {input && <span className="text-muted"> · {describeTiming(input)}</span>}
    </>
  )
  return (
    <div className="min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
      <Trouble monitor={monitor} />
      <Facts
        facts={[
          [t('monitors.page'), address],
          [t('monitors.space'), space],
          [t('monitors.alertWhen'), condition ? conditionText(condition) : ' '],
          [t('monitors.nextCheck'), timing],
        ]}
      />
      {(value !== undefined || Boolean(values?.length)) && (
        <div className="h-52 rounded-lg border p-3">
          <Suspense>
            {values && (
              <Chart values={values} limit={condition && 'value' in condition ? condition.value : undefined} />
            )}
          </Suspense>
        </div>
      )}
      <History monitor={monitor} part={part} input={input} />
    </div>
  )
}

export function MonitorView({ id, monitor, part }: { id: string; monitor?: MonitorSummary; part?: string }) {
  const { t } = useTranslation()
  // One that was only just saved is not in the list yet.
  const isGone = useLoaded(Boolean(monitor), () =>
    monitor
      ? undefined
      : call('showMonitor', { id }).then(
          () => false,
          () => true,
        ),
  )
  return (
    <>
      <PanelHeader title={monitor?.name ?? ''} onBack={() => show()}>
        {monitor && (
          <>
            <Button icon={RotateCw} disabled={monitor.checking} onClick={() => checkNow(monitor)}>
              {t('monitors.checkNow')}
            </Button>
            <MonitorMenu monitor={monitor} />
          </>
        )}
      </PanelHeader>
      {monitor ? <Body monitor={monitor} part={part} /> : isGone && <Empty icon={Radar} text={t('monitors.gone')} />}
    </>
  )
}
