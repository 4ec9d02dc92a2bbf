import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isText } from '../../shared/dotted-paths'
import { taskInput } from '../../shared/hands'
import type { ScheduleDetail } from '../../shared/schedules'
import { inputSchema, type Parameter } from '../../shared/template-parameters'
import { findTemplate } from '../../shared/templates'
import { validate } from '../../shared/validate'
import { call } from '../bridge'
import { Button } from '../common/button'
import { useAttempt } from '../common/commands'
import { PanelHeader } from '../common/panel'
import { draftOf, type Fillable, inputOf, tidied } from '../templates/draft'
import { controlAt, FormContext } from '../templates/form-context'
import { parameterFields } from '../templates/parameter-field'
import { notifyOf } from './channel-chooser'
import { SaveApproval } from './save-approval'
import { SaveFooter } from './save-footer'
import { ScheduleFields, type ScheduleSettings } from './schedule-fields'
import { systemZone, timingFault } from './timing'

const WHOLE: Parameter[] = [
  { name: 'input', type: 'json', required: false, label: { en: 'Input', zh: '输入' }, help: { en: '', zh: '' } },
]
const AS_JSON: Fillable = { parameters: WHOLE, input: inputSchema(WHOLE) }

interface EditorProps {
  schedule: ScheduleDetail
  /** The inputs that its Hand declares. */
  parameters?: readonly Parameter[]
  onClose(): void
}

export function ScheduleEditor({ schedule, parameters, onClose }: EditorProps) {
  const { t } = useTranslation()
  const { id, name, interval, cron, timezone, notify, input } = schedule
  const [form] = useState(
    () =>
      findTemplate(schedule.template ?? '') ?? (parameters ? { parameters, input: inputSchema(parameters) } : AS_JSON),
  )
  const [initial] = useState(() => draftOf(form, form === AS_JSON ? { input } : input))
  const [draft, setDraft] = useState(initial)
  const [settings, setSettings] = useState<ScheduleSettings>({
    name,
    timing: { interval, cron, timezone },
    notify: notifyOf(notify),
  })
  const [isChecked, setChecked] = useState(false)
  const { attempt, isBusy, error } = useAttempt()
  const { input: filled, problems } = inputOf(form, tidied(draft))
  const address = [draft.url, draft.loginUrl, draft.urls].find(isText)?.split('\n')[0] ?? ''

  async function save(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const isChanged = draft !== initial
    const [firstProblem] = problems.keys()
    setChecked(true)
    if (isChanged) setDraft(tidied(draft))
    if (isChanged && firstProblem !== undefined) return controlAt(event.currentTarget, firstProblem)?.focus()
    const { timing } = settings
    const work = () =>
      call('editSchedule', {
        id,
        name: settings.name.trim() || name,
        ...timing,
        timezone: timing.timezone ?? (timezone && systemZone()),
        notify: settings.notify,
        input: isChanged ? validate(taskInput, form === AS_JSON ? (filled.input ?? {}) : filled, 'input') : undefined,
      })
    if (await attempt(work)) onClose()
  }

  return (
    <form noValidate className="flex min-h-0 flex-1 flex-col" onSubmit={(event) => void save(event)}>
      <PanelHeader title={name} onBack={onClose} />
      <div className="flex-1 space-y-4 overflow-y-auto p-4">
        <ScheduleFields value={settings} input={filled} own={notify} onChange={setSettings} />
        <hr />
        <FormContext value={{ problems: isChecked ? problems : new Map(), address }}>
          {parameterFields(form, draft, setDraft)}
        </FormContext>
      </div>
      <SaveFooter error={error} disabled={isBusy || timingFault(settings.timing) !== undefined}>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </SaveFooter>
      {isBusy && <SaveApproval />}
    </form>
  )
}
