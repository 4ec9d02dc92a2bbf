import { useId, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Timing } from '../../shared/schedules'
import { nextTimes } from '../../shared/timing'
import { SelectField, TextField } from '../common/field'
import {
  type Calendar,
  calendarOf,
  cronOf,
  dayName,
  describeTiming,
  systemZone,
  timingFault,
  type Unit,
  UNIT_NAMES,
  unitOf,
  UNITS,
  USUAL_CALENDAR,
  weekdayName,
} from './timing'

const INTERVALS = ['300', '900', '3600', '21600'] as const
const REPEATS = ['daily', 'weekdays', 'weekly', 'monthly'] as const
const WEEKDAYS = ['1', '2', '3', '4', '5', '6', '0']
const DAYS = [...Array.from({ length: 28 }, (_, index) => String(index + 1)), 'L']

type Choice = (typeof INTERVALS)[number] | Calendar['repeat'] | 'interval' | 'cron'

interface TimingProps {
  value: Timing
  onChange(value: Timing): void
}

function choiceOf({ interval, cron }: Timing): Choice {
  if (interval === undefined) return calendarOf(cron)?.repeat ?? 'cron'
  return INTERVALS.find((seconds) => Number(seconds) === interval) ?? 'interval'
}

/** How often something runs: plain choices or cron, with the next three times. */
export function TimingEditor({ value, onChange }: TimingProps) {
  const { t } = useTranslation()
  const [choice, setChoice] = useState(() => choiceOf(value))
  const [calendar, setCalendar] = useState(() => calendarOf(value.cron) ?? USUAL_CALENDAR)
  const { timezone } = value
  const fault = timingFault(value)
  const isCalendar = REPEATS.some((repeat) => repeat === choice)

  function changeCalendar(changes: Partial<Calendar>): void {
    setCalendar({ ...calendar, ...changes })
    onChange({ cron: cronOf({ ...calendar, ...changes }), timezone })
  }

  function choose(chosen: Choice): void {
    setChoice(chosen)
    const repeat = REPEATS.find((other) => other === chosen)
    if (repeat) changeCalendar({ repeat })
    else if (chosen === 'cron') onChange({ cron: value.cron ?? cronOf(calendar), timezone })
    else {
      const interval = chosen === 'interval' ? (value.interval ?? UNITS.hour) : Number(chosen)
      onChange({ interval, timezone: fault?.field === 'timezone' ? undefined : timezone })
    }
  }

  const options: { value: Choice; label: string }[] = [
    ...INTERVALS.map((seconds) => ({ value: seconds, label: describeTiming({ interval: Number(seconds) }) })),
    ...([...REPEATS, 'interval', 'cron'] as const).map((id) => ({ value: id, label: t(`schedules.timing.${id}`) })),
  ]
  const faulty =
    fault?.field === 'timezone' ? 'timezone' : isCalendar ? 'time' : choice === 'cron' ? 'cron' : 'interval'
  return (
    <div className="space-y-2">
      <div className="flex gap-2">
        <SelectField label={t('schedules.timing.howOften')} options={options} value={choice} onChange={choose} />
        {choice === 'interval' && <IntervalFields value={value} onChange={onChange} />}
        {choice === 'weekly' && (
          <SelectField
            label={t('schedules.timing.day')}
            options={WEEKDAYS.map((weekday) => ({ value: weekday, label: weekdayName(weekday) }))}
            value={calendar.weekday}
            onChange={(weekday) => changeCalendar({ weekday })}
          />
        )}
        {choice === 'monthly' && (
          <SelectField
            label={t('schedules.timing.day')}
            options={DAYS.map((day) => ({ value: day, label: dayName(day) }))}
            value={calendar.day}
            onChange={(day) => changeCalendar({ day })}
          />
        )}
      </div>
      {value.interval === undefined && (
        <div className="flex gap-2">
          {isCalendar ? (
            <TextField
              type="time"
              label={t('schedules.timing.time')}
              value={calendar.time}
              onChange={(time) => changeCalendar({ time })}
            />
          ) : (
            <TextField
              label={t('schedules.timing.expression')}
              className="font-mono"
              spellCheck={false}
              value={value.cron}
              onChange={(cron) => onChange({ cron, timezone })}
            />
          )}
          <ZoneField value={value} onChange={onChange} />
        </div>
      )}
      <p role={fault ? 'alert' : 'status'} className={`text-xs ${fault ? 'text-bad' : 'text-muted'}`}>
        {fault ? t(`schedules.timing.faults.${faulty}`) : <NextTimes timing={value} />}
      </p>
    </div>
  )
}

function IntervalFields({ value, onChange }: TimingProps) {
  const { t } = useTranslation()
  const { interval = UNITS.hour } = value
  const [fields, setFields] = useState({ unit: unitOf(interval), count: String(interval / UNITS[unitOf(interval)]) })
  function change(count: string, unit: Unit): void {
    setFields({ count, unit })
    onChange({ ...value, interval: Number(count) * UNITS[unit] })
  }
  return (
    <>
      <TextField
        type="number"
        min={1}
        step="any"
        label={t('schedules.timing.count')}
        value={fields.count}
        onChange={(count) => change(count, fields.unit)}
      />
      <SelectField
        label={t('schedules.timing.unit')}
        options={UNIT_NAMES.map((unit) => ({ value: unit, label: t(`schedules.timing.units.${unit}`) }))}
        value={fields.unit}
        onChange={(unit) => change(fields.count, unit)}
      />
    </>
  )
}

function ZoneField({ value, onChange }: TimingProps) {
  const { t } = useTranslation()
  const id = useId()
  return (
    <>
      <TextField
        label={t('schedules.timing.zone')}
        list={id}
        spellCheck={false}
        placeholder={systemZone()}
        value={value.timezone ?? ''}
        onChange={(zone) => onChange({ ...value, timezone: zone.trim() || undefined })}
      />
      <datalist id={id}>
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </datalist>
    </>
  )
}

function NextTimes({ timing }: { timing: Timing }) {
  const { t, i18n } = useTranslation()
  const [now] = useState(Date.now)
  const times = nextTimes(timing, now, 3)
  const { format } = new Intl.DateTimeFormat(i18n.language, {
    timeZone: timing.timezone?.trim(),
    year: times.some((time) => time - now > 300 * 86_400_000) ? 'numeric' : undefined,
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    second: (times[1] ?? Infinity) - (times[0] ?? 0) < 60_000 ? '2-digit' : undefined,
    hourCycle: 'h23',
  })
  return t('schedules.timing.next', { times: times.map((time) => format(time).replaceAll(' ', '\u00a0')).join(' · ') })
}
