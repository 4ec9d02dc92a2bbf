import { useAtomValue } from 'jotai'
import { CalendarClock } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isText } from '../../shared/dotted-paths'
import { call } from '../bridge'
import { Button } from '../common/button'
import { useAttempt } from '../common/commands'
import { Dialog } from '../common/dialog'
import { addressOrNothing } from '../common/format'
import { goTo } from '../destinations'
import { desktopAtom } from '../state'
import { SaveApproval } from './save-approval'
import { SaveFooter } from './save-footer'
import { ScheduleFields, type ScheduleSettings } from './schedule-fields'
import { cronOf, timingFault, USUAL_CALENDAR } from './timing'
import { taskTitle } from './wording'

type Input = Record<string, unknown>

interface ScheduleButtonProps {
  task: { hand: string; template?: string }
  spaceId: string | undefined
  /** Checks the form. With a problem it shows that in place, and gives `undefined`. */
  readInput(): Input | undefined | Promise<Input | undefined>
}

export function ScheduleButton({ task, spaceId, readInput }: ScheduleButtonProps) {
  const { t } = useTranslation()
  const [input, setInput] = useState<Input>()
  if (task.template === 'auto_monitor') return null
  return (
    <>
      <Button icon={CalendarClock} disabled={!spaceId} onClick={async () => setInput(await readInput())}>
        {t('schedules.schedule')}
      </Button>
      {input && <NewSchedule task={task} input={input} spaceId={spaceId} onClose={() => setInput(undefined)} />}
    </>
  )
}

function NewSchedule(props: Omit<ScheduleButtonProps, 'readInput'> & { input: Input; onClose(): void }) {
  const { task, input, spaceId, onClose } = props
  const { t } = useTranslation()
  const space = useAtomValue(desktopAtom).spaces.find(({ id }) => id === spaceId)?.name
  const { attempt, isBusy, error } = useAttempt()
  const host = addressOrNothing([input.url, input.loginUrl, input.urls].flat().find(isText) ?? '')?.host
  const usualName = [taskTitle(task), host].filter(Boolean).join(' · ')
  const [settings, setSettings] = useState<ScheduleSettings>({
    name: usualName,
    timing: { cron: cronOf(USUAL_CALENDAR) },
    notify: [],
  })

  function save(event: SubmitEvent): void {
    event.preventDefault()
    event.stopPropagation()
    const { name, timing, notify } = settings
    void attempt(async () => {
      const schedule = { ...task, input, ...timing, notify, name: name.trim() || usualName }
      const { id } = await call('addSchedule', schedule, spaceId)
      onClose()
      goTo({ place: { section: 'schedules', id } })
    })
  }

  return (
    <Dialog title={t('schedules.new')} onClose={onClose}>
      <form noValidate className="flex min-h-0 flex-col" onSubmit={save}>
        <div className="space-y-3 overflow-y-auto p-4">
          <ScheduleFields value={settings} input={input} onChange={setSettings} />
          <p className="text-xs text-muted">{t('schedules.terms', { space })}</p>
        </div>
        <SaveFooter error={error} disabled={isBusy || timingFault(settings.timing) !== undefined}>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
        </SaveFooter>
      </form>
      {isBusy && <SaveApproval />}
    </Dialog>
  )
}
