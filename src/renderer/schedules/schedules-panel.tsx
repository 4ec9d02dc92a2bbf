import { useAtomValue } from 'jotai'
import { CalendarClock, Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ScheduleSummary } from '../../shared/schedules'
import { call, request } from '../bridge'
import { Button, IconButton } from '../common/button'
import { useCommand } from '../common/commands'
import { Empty } from '../common/empty'
import { useTopic } from '../common/hooks'
import { complain } from '../common/notices'
import { PanelHeader } from '../common/panel'
import { RelativeTime } from '../common/time'
import { goTo } from '../destinations'
import { placeAtom, store, templateDialogAtom } from '../state'
import { Controls, StateBadge, WaitBox } from './schedule-parts'
import { ScheduleView } from './schedule-view'
import { describeTiming } from './timing'

const chooseTask = (): void => store.set(templateDialogAtom, {})

export function SchedulesPanel() {
  const { t } = useTranslation()
  const { id } = useAtomValue(placeAtom)
  const { value: schedules } = useCommand('schedules', 'listSchedules', {})
  const areAllPaused = useTopic('schedules', () => request('areAllPaused', {}))
  const opened = schedules?.find((schedule) => schedule.id === id)
  if (opened) return <ScheduleView key={opened.id} schedule={opened} />
  return (
    <>
      <PanelHeader title={t('schedules.title')}>
        <IconButton icon={Plus} label={t('schedules.chooseTask')} onClick={chooseTask} />
      </PanelHeader>
      {areAllPaused && (
        <p className="flex items-center justify-between gap-2 border-b bg-warn/8 py-1.5 pr-1.5 pl-4">
          {t('schedules.allPaused')}
          <Button onClick={() => void call('pauseAll', { paused: false }).catch(complain)}>
            {t('schedules.resumeAll')}
          </Button>
        </p>
      )}
      {schedules?.length === 0 && (
        <Empty icon={CalendarClock} title={t('schedules.emptyTitle')} text={t('schedules.empty')}>
          <Button look="primary" onClick={chooseTask}>
            {t('schedules.chooseTask')}
          </Button>
        </Empty>
      )}
      <ul className="overflow-y-auto p-2 empty:hidden">
        {schedules
          ?.toSorted((a, b) => Number(Boolean(b.waiting)) - Number(Boolean(a.waiting)))
          .map((schedule) => (
            <ScheduleRow key={schedule.id} schedule={schedule} />
          ))}
      </ul>
    </>
  )
}

function ScheduleRow({ schedule }: { schedule: ScheduleSummary }) {
  const { id, name, nextAt, activity, waiting } = schedule
  return (
    <li aria-label={name} className="[contain-intrinsic-size:auto_48px] [content-visibility:auto]">
      <div className="flex items-center gap-1 rounded-md pr-2 hover:bg-hover">
        <button
          type="button"
          className="flex min-w-0 flex-1 items-center gap-2 rounded-md px-2 py-1.5 text-left"
          onClick={() => goTo({ place: { section: 'schedules', id } })}
        >
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium">{name}</span>
            <span className="block truncate text-xs text-muted">
              {describeTiming(schedule)}
              {nextAt !== undefined && activity === 'idle' && (
                <>
                  {' · '}
                  <RelativeTime time={nextAt} />
                </>
              )}
            </span>
          </span>
          <StateBadge schedule={schedule} />
        </button>
        <Controls schedule={schedule} />
      </div>
      {waiting && (
        <div className="px-2 pb-2">
          <WaitBox schedule={schedule} />
        </div>
      )}
    </li>
  )
}
