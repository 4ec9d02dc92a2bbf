import { LogIn, Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { toErrorData } from '../../shared/errors'
import type { ScheduleSummary } from '../../shared/schedules'
import { call } from '../bridge'
import { Badge } from '../common/badge'
import { Button, IconButton } from '../common/button'
import { Switch } from '../common/field'
import { complain } from '../common/notices'
import { goTo } from '../destinations'
import { phrase } from '../i18n/index'
import { stateOf, TONES } from './wording'

type Props = { schedule: ScheduleSummary }

/** A run's own failure shows as the schedule's last result. */
function runNow({ id }: ScheduleSummary): void {
  call('runSchedule', { id }).catch((error: unknown) => toErrorData(error).code === 'setup_needed' && complain(error))
}

export function StateBadge({ schedule }: Props) {
  const { t } = useTranslation()
  const state = stateOf(schedule)
  return <Badge tone={TONES[state]}>{t(`schedules.states.${state}`)}</Badge>
}

export function Controls({ schedule }: Props) {
  const { t } = useTranslation()
  const { id, activity, paused } = schedule
  return (
    <>
      <IconButton
        icon={Play}
        label={t('schedules.runNow')}
        disabled={activity !== 'idle'}
        onClick={() => runNow(schedule)}
      />
      <Switch
        isBare
        label={t('schedules.isOn')}
        checked={!paused}
        onChange={(isOn) => void call(isOn ? 'resumeSchedule' : 'pauseSchedule', { id }).catch(complain)}
      />
    </>
  )
}

/** What a run waits for, with the way there. */
export function WaitBox({ schedule }: Props) {
  const { t } = useTranslation()
  const { waiting, spaceId } = schedule
  if (!waiting) return null
  const { url, tabId, message = '' } = waiting
  const destination =
    waiting.for === 'approval' ? { place: { section: 'approvals' as const } } : { page: { spaceId, tabId, url } }
  return (
    <div className="space-y-2 rounded-lg border border-warn/30 bg-warn/8 p-2.5">
      <p className="wrap-anywhere">
        {waiting.for === 'hand_off'
          ? phrase(message)
          : t(`schedules.waits.${waiting.for}`, { host: URL.parse(url ?? '')?.host })}
      </p>
      <div className="flex gap-1.5">
        <Button look="primary" icon={LogIn} onClick={() => goTo(destination)}>
          {t(`schedules.goTo.${waiting.for}`)}
        </Button>
        {waiting.for === 'sign_in' && <Button onClick={() => runNow(schedule)}>{t('schedules.tryAgain')}</Button>}
      </div>
    </div>
  )
}
