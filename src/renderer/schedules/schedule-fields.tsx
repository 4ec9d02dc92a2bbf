import { useTranslation } from 'react-i18next'
import type { ChannelInfo, Notify } from '../../shared/alerts'
import type { Timing } from '../../shared/schedules'
import { TextField } from '../common/field'
import { ChannelChooser } from './channel-chooser'
import { TimingEditor } from './timing-editor'

export interface ScheduleSettings {
  name: string
  timing: Timing
  notify: Notify
}

interface ScheduleFieldsProps {
  value: ScheduleSettings
  /** The task's input. */
  input: unknown
  own?: readonly ChannelInfo[]
  onChange(value: ScheduleSettings): void
}

export function ScheduleFields({ value, input, own, onChange }: ScheduleFieldsProps) {
  const { t } = useTranslation()
  const json = JSON.stringify(input ?? {})
  const mayLeaveGaps = /\{\{\s*yesterday/.test(json) && !/\{\{\s*lastSuccess/.test(json)
  return (
    <>
      <TextField
        label={t('schedules.name')}
        maxLength={200}
        value={value.name}
        onChange={(name) => onChange({ ...value, name })}
      />
      <TimingEditor value={value.timing} onChange={(timing) => onChange({ ...value, timing })} />
      {mayLeaveGaps && (
        <p className="text-xs text-warn">{t('schedules.gaps', { one: '{{yesterday}}', other: '{{lastSuccess}}' })}</p>
      )}
      <ChannelChooser value={value.notify} own={own} onChange={(notify) => onChange({ ...value, notify })} />
    </>
  )
}
