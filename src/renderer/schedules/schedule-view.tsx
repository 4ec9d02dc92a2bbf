import { Pencil, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ScheduleSummary } from '../../shared/schedules'
import { call } from '../bridge'
import { Button } from '../common/button'
import { useCommand } from '../common/commands'
import { confirm } from '../common/confirm'
import { ErrorBox } from '../common/error-box'
import { dayAndTime } from '../common/format'
import { complain } from '../common/notices'
import { Facts, PanelHeader } from '../common/panel'
import { RelativeTime } from '../common/time'
import { goTo } from '../destinations'
import { useHands } from '../hand/state'
import { ScheduleEditor } from './schedule-editor'
import { Controls, StateBadge, WaitBox } from './schedule-parts'
import { describeTiming } from './timing'
import { taskTitle } from './wording'

const lines = (texts: string[] = []) =>
  texts.length > 0 && <span className="whitespace-pre-line">{texts.join('\n')}</span>

export function ScheduleView({ schedule }: { schedule: ScheduleSummary }) {
  const { t } = useTranslation()
  const { id, name, space, nextAt, activity, last, lastSuccess, notify } = schedule
  const { value: detail, error } = useCommand('schedules', 'showSchedule', { id })
  const [isEditing, setEditing] = useState(false)
  const hand = useHands()?.find((one) => one.name === schedule.hand)
  const runId = schedule.runId ?? last?.runId

  async function remove(): Promise<void> {
    const title = t('schedules.removeTitle', { name })
    if (await confirm({ title, text: t('schedules.removeText'), action: t('common.remove') }))
      await call('removeSchedule', { id }).catch(complain)
  }

  if (isEditing && detail)
    return <ScheduleEditor schedule={detail} parameters={hand?.parameters} onClose={() => setEditing(false)} />
  const channels = notify.map((channel) =>
    [channel.name ?? channel.to, channel.error && t('schedules.channels.failing')].filter(Boolean).join(' · '),
  )
  const problem = error ?? (activity === 'idle' && last?.status !== 'cancelled' ? last?.error : undefined)
  return (
    <>
      <PanelHeader title={name} onBack={() => goTo({ place: { section: 'schedules' } })}>
        <StateBadge schedule={schedule} />
        <div className="flex items-center gap-1 pr-1.5">
          <Controls schedule={schedule} />
        </div>
      </PanelHeader>
      <div className="space-y-4 overflow-y-auto p-4">
        <WaitBox schedule={schedule} />
        {problem && <ErrorBox error={problem} />}
        <Facts
          facts={[
            [t('schedules.facts.task'), taskTitle(schedule)],
            [t('schedules.facts.space'), space ?? t('schedules.deletedSpace')],
            [t('schedules.timing.howOften'), describeTiming(schedule)],
            [t('schedules.facts.next'), activity === 'idle' && nextAt && dayAndTime(nextAt)],
            [
              t('schedules.facts.last'),
              last && (
                <>
                  {t(`schedules.states.${last.status}`)} · <RelativeTime time={last.time} />
                </>
              ),
            ],
            [t('schedules.facts.lastSuccess'), last?.status !== 'completed' && lastSuccess && dayAndTime(lastSuccess)],
            [t('schedules.facts.alerts'), lines([t('schedules.channels.desktop'), ...channels])],
            [t('schedules.facts.paths'), lines(detail?.paths)],
            [t('schedules.facts.risky'), lines(detail?.risky.map(({ action, target }) => `${action} ${target}`))],
          ]}
        />
        <div className="flex flex-wrap gap-1.5">
          {runId && (
            <Button onClick={() => goTo({ place: { section: 'schedules', id, runId } })}>
              {t('schedules.viewRun')}
            </Button>
          )}
          <Button icon={Pencil} disabled={!detail} onClick={() => setEditing(true)}>
            {t('common.edit')}
          </Button>
          <Button look="danger" icon={Trash2} className="ml-auto" onClick={() => void remove()}>
            {t('common.remove')}
          </Button>
        </div>
      </div>
    </>
  )
}
