import { Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { cellText } from '../../../shared/results'
import { MAX_PARAMETERS, TASK_PARAMETER_TYPES, type TaskParameter } from '../../../shared/saved-tasks'
import { isSecretReference } from '../../../shared/secrets'
import { Button, IconButton } from '../../common/button'
import { useCommand } from '../../common/commands'
import { Checkbox, SelectField, TextAreaField, TextField } from '../../common/field'
import type { TaskDraft } from '../lines'
import { freeName, isFreeName, namesIn, renamed } from '../names'
import { edit } from '../state'

interface DefaultProps {
  parameter: TaskParameter
  onChange(value: TaskParameter['default']): void
}

/** A password itself is never kept in a task. */
function SecretDefault({ parameter, onChange }: DefaultProps) {
  const { t } = useTranslation()
  const { value: secrets = [] } = useCommand('secrets', 'listSecrets', {})
  const value = isSecretReference(parameter.default) ? parameter.default.secret : ''
  const names = new Set(['', value, ...secrets.map(({ name }) => name)])
  return (
    <SelectField
      label={t('editor.parameter.default')}
      options={Array.from(names, (name) => ({ value: name, label: name || t('editor.parameter.asked') }))}
      value={value}
      onChange={(secret) => onChange(secret ? { secret } : undefined)}
    />
  )
}

function DefaultField({ parameter, onChange }: DefaultProps) {
  const { t } = useTranslation()
  const { type, choices = [] } = parameter
  const value = cellText(parameter.default)
  const field = { label: t('editor.parameter.default'), value, onChange: (text: string) => onChange(text || undefined) }
  const placeholder = t('editor.parameter.asked')
  if (type === 'secret') return <SecretDefault parameter={parameter} onChange={onChange} />
  if (type === 'boolean')
    return <Checkbox label={t('editor.parameter.ticked')} checked={parameter.default === true} onChange={onChange} />
  if (type === 'textarea') return <TextAreaField {...field} rows={2} placeholder={placeholder} />
  if (type === 'select') {
    const options = [...new Set(['', ...choices.map((choice) => choice.trim()), value])]
    return <SelectField {...field} options={options.map((one) => ({ value: one, label: one || placeholder }))} />
  }
  const problem = type === 'number' && !Number.isFinite(Number(value)) ? t('editor.parameter.noNumber') : undefined
  return <TextField {...field} placeholder={placeholder} problem={problem} />
}

function retyped(old: TaskParameter, type: TaskParameter['type']): TaskParameter {
  const isKept = type !== 'secret' && type !== 'boolean' && typeof old.default !== 'object' && old.type !== 'boolean'
  const value = isKept && old.default !== undefined ? String(old.default) : undefined
  return { ...old, type, default: value, choices: old.choices ?? (type === 'select' && value ? [value] : undefined) }
}

interface CardProps {
  id: string
  draft: TaskDraft
  parameter: TaskParameter
  index: number
  uses: number
}

function ParameterCard({ id, draft, parameter, index, uses }: CardProps) {
  const { t } = useTranslation()
  const { name, label = '', type = 'text', choices = [] } = parameter
  /** A name that is being typed and can't be taken. */
  const [refused, setRefused] = useState<string>()
  const change = (next: TaskParameter, field?: string): void =>
    edit(id, (old) => ({ ...old, parameters: old.parameters.with(index, next) }), field && `${field} ${index}`)
  function rename(next: string): void {
    const isFree = isFreeName(draft, next)
    setRefused(isFree || next === name ? undefined : next)
    if (isFree) edit(id, (old) => renamed(old, name, next), `name ${index}`)
  }
  return (
    <li aria-label={name} className="space-y-2 rounded-lg border p-2.5">
      <div className="flex items-start gap-2">
        <TextField
          label={t('editor.parameter.label')}
          value={label}
          placeholder={name}
          onChange={(text) => change({ ...parameter, label: text }, 'label')}
        />
        <SelectField
          label={t('editor.parameter.type')}
          options={TASK_PARAMETER_TYPES.map((value) => ({ value, label: t(`editor.types.${value}`) }))}
          value={type}
          onChange={(next) => change(retyped(parameter, next))}
        />
      </div>
      {type === 'select' && (
        <TextAreaField
          label={t('editor.parameter.choices')}
          rows={3}
          value={choices.join('\n')}
          onChange={(text) => change({ ...parameter, choices: text.split('\n') }, 'choices')}
        />
      )}
      <DefaultField parameter={parameter} onChange={(value) => change({ ...parameter, default: value }, 'default')} />
      <TextField
        label={t('editor.parameter.name')}
        className="font-mono text-xs"
        value={refused ?? name}
        help={t('editor.parameter.uses', { count: uses })}
        problem={refused === undefined ? undefined : t('editor.parameter.badName')}
        onChange={rename}
        onBlur={() => setRefused(undefined)}
        tools={
          <IconButton
            icon={Trash2}
            label={t(uses > 0 ? 'editor.parameter.inUse' : 'common.remove')}
            disabled={uses > 0}
            onClick={() => edit(id, (old) => ({ ...old, parameters: old.parameters.toSpliced(index, 1) }))}
          />
        }
      />
    </li>
  )
}

/** What the task's form says and asks for. */
export function ParametersTab({ id, draft }: { id: string; draft: TaskDraft }) {
  const { t } = useTranslation()
  const used = draft.lines.map(({ step }) => namesIn(step))
  const add = (old: TaskDraft): TaskDraft => ({ ...old, parameters: [...old.parameters, { name: freeName(old, '') }] })
  return (
    <div className="space-y-3 overflow-y-auto p-3">
      <TextField
        label={t('editor.description')}
        value={draft.description ?? ''}
        onChange={(text) => edit(id, (old) => ({ ...old, description: text || undefined }), 'description')}
      />
      {draft.parameters.length === 0 && <p className="text-muted">{t('editor.parameter.none')}</p>}
      <ul className="space-y-2">
        {draft.parameters.map((parameter, index) => (
          <ParameterCard
            key={index}
            {...{ id, draft, parameter, index }}
            uses={used.filter((names) => names.has(parameter.name)).length}
          />
        ))}
      </ul>
      <Button icon={Plus} disabled={draft.parameters.length >= MAX_PARAMETERS} onClick={() => edit(id, add)}>
        {t('editor.parameter.add')}
      </Button>
    </div>
  )
}
