import { useTranslation } from 'react-i18next'
import { isRecord } from '../../shared/dotted-paths'
import { cellText } from '../../shared/results'
import { ColumnRows } from './column-rows'
import { columnRowsOf, type DraftRow, rowsIn } from './draft'
import { PathInput, ProblemText, TextInput } from './inputs'
import { SelectorInput } from './selector-input'
import { type ArgumentName, ARGUMENTS, isStepName, STEP_FORMS, stepName } from './step-forms'

interface StepProps {
  path: string
  step: DraftRow
  update(change: (step: DraftRow) => DraftRow): void
}

export function Argument({ name, path: stepPath, step, update }: StepProps & { name: ArgumentName }) {
  const { t } = useTranslation()
  const kind = ARGUMENTS[name]
  const set = (value: unknown): void => update((old) => ({ ...old, [name]: value }))
  const field = { path: `${stepPath}.${name}`, label: t(`arguments.${name}`), value: step[name], onChange: set }
  switch (kind) {
    case 'selector':
    case 'items':
      return <SelectorInput {...field} goal={{ kind: kind === 'items' ? 'items' : 'one' }} />
    case 'file':
    case 'folder':
      return <PathInput {...field} kind={kind} />
    case 'boolean':
      return (
        <label className="flex h-7 items-center gap-2">
          <input
            type="checkbox"
            className="accent-fill"
            checked={step[name] !== false}
            onChange={({ target }) => set(target.checked)}
          />
          {field.label}
        </label>
      )
    case 'columns': {
      const rowsOf = ({ fields }: DraftRow): DraftRow[] => (isRecord(fields) ? columnRowsOf(fields) : rowsIn(fields))
      return (
        <ColumnRows
          path={field.path}
          rows={rowsOf(step)}
          within={cellText(step.itemSelector)}
          onChange={(change) => update((old) => ({ ...old, fields: change(rowsOf(old)) }))}
        />
      )
    }
    default:
      return <TextInput {...field} placeholder={field.label} inputMode={kind === 'number' ? 'decimal' : undefined} />
  }
}

const namesFor = (action: unknown): readonly ArgumentName[] => (isStepName(action) ? STEP_FORMS[action] : [])

export function StepRow({ path, step, number, update }: StepProps & { number: number }) {
  const { t } = useTranslation()
  const { action, ...given } = step
  const names = namesFor(action)
  const others = Object.entries(given).filter(([key]) => !names.some((name) => name === key))
  const changeAction = (next: string): void =>
    update((old) => ({ action: next, ...Object.fromEntries(namesFor(next).map((name) => [name, old[name]])) }))
  return (
    <>
      <span className="w-4 shrink-0 text-xs/7 text-muted tabular-nums">{number}</span>
      <select
        id={path}
        aria-label={t('form.step', { number })}
        className="control w-36 shrink-0"
        value={String(action)}
        onChange={({ target }) => changeAction(target.value)}
      >
        {[...new Set([...Object.keys(STEP_FORMS), String(action)])].map((name) => (
          <option key={name} value={name}>
            {stepName(name)}
          </option>
        ))}
      </select>
      <div className="mb-1.5 min-w-0 flex-1 space-y-1">
        {names.map((name) => (
          <Argument key={name} name={name} path={path} step={step} update={update} />
        ))}
        {others.length > 0 && (
          <code className="block truncate text-xs/7 text-muted">{JSON.stringify(Object.fromEntries(others))}</code>
        )}
        <ProblemText path={path} />
      </div>
    </>
  )
}
