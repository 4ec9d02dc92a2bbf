import { CalendarClock } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button } from '../common/button'
import { goTo } from '../destinations'

interface ScheduleButtonProps {
  task: { hand: string; template?: string }
  spaceId: string | undefined
  /** Checks the form. With a problem it shows that in place, and gives `undefined`. */
  readInput(): Record<string, unknown> | undefined
}

export function ScheduleButton({ spaceId, readInput }: ScheduleButtonProps) {
  const { t } = useTranslation()
  return (
    <Button
      icon={CalendarClock}
      disabled={!spaceId}
      onClick={() => readInput() && goTo({ place: { section: 'schedules' } })}
    >
      {t('schedules.schedule')}
    </Button>
  )
}
