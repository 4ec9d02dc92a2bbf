import { useAtomValue } from 'jotai'
import { AppWindow, Link } from 'lucide-react'
import type { Dispatch, ReactElement, SetStateAction } from 'react'
import { useTranslation } from 'react-i18next'
import type { PickGoal } from '../../shared/picker'
import { cellText } from '../../shared/results'
import type { Parameter } from '../../shared/templates'
import { IconButton } from '../common/button'
import { addressOrNothing, isBlank } from '../common/format'
import { send } from '../common/notices'
import { worded } from '../i18n/index'
import { activePaneAtom } from '../state'
import { ColumnRows } from './column-rows'
import { type Draft, type Fillable, NEW_ROWS, rowsIn } from './draft'
import { type InputProps, PathInput, TextArea, TextInput } from './inputs'
import { type ChangeRows, Rows } from './rows'
import { SecretInput } from './secret-input'
import { SelectorInput } from './selector-input'
import { StepRow } from './step-row'

interface FieldProps {
  template: Fillable
  parameter: Parameter
  draft: Draft
  onChange(change: (old: unknown) => unknown): void
}

function AddressInput(field: InputProps) {
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const shown = pane?.tab?.url ?? ''
  const url = addressOrNothing(cellText(field.value))?.href
  const tools = (
    <>
      <IconButton
        look="plain"
        icon={Link}
        label={t('form.useShown')}
        disabled={isBlank(shown) || shown === url}
        onClick={() => field.onChange(shown)}
      />
      <IconButton
        look="plain"
        icon={AppWindow}
        label={t('form.openAddress')}
        disabled={!pane || !url || shown === url}
        onClick={() => pane && url && void send('openAddress', { pane: pane.id, url })}
      />
    </>
  )
  return <TextInput {...field} placeholder="https://example.com/orders" tools={tools} />
}

function goalOf({ parameters }: Fillable, { name, many }: Parameter): PickGoal {
  if (!many) return { kind: 'one' }
  return { kind: parameters.some(({ within }) => within === name) ? 'items' : 'alike' }
}

function Control({ template, parameter, draft, onChange }: FieldProps): ReactElement {
  const { t } = useTranslation()
  const { name: path, type, options = [], within = '' } = parameter
  const field = {
    path,
    label: worded(parameter.label),
    value: draft[path],
    onChange: (value: unknown) => onChange(() => value),
  }
  const changeRows: ChangeRows = (change) => onChange((old) => change(rowsIn(old)))
  const list = { path, rows: rowsIn(field.value), newRow: NEW_ROWS[type] ?? {}, onChange: changeRows }
  const goal = goalOf(template, parameter)
  switch (type) {
    case 'text':
    case 'output':
      return <TextInput {...field} />
    case 'number':
    case 'seconds':
      return <TextInput {...field} inputMode="decimal" />
    case 'secret':
      return <SecretInput {...field} type="password" />
    case 'typed':
    case 'secretName':
      return <SecretInput {...field} isForCodes={type === 'secretName'} />
    case 'url':
      return <AddressInput {...field} />
    case 'folder':
    case 'file':
      return <PathInput {...field} kind={type} />
    case 'selector':
      return <SelectorInput {...field} goal={goal} />
    case 'textarea':
    case 'json':
    case 'urls':
      return <TextArea {...field} placeholder={type === 'urls' ? t('form.onePerLine') : undefined} />
    case 'boolean':
      return (
        <input
          id={path}
          type="checkbox"
          className="mt-0.5 size-4 shrink-0 accent-fill"
          checked={field.value === true}
          onChange={({ target }) => field.onChange(target.checked)}
        />
      )
    case 'select':
      return (
        <select
          id={path}
          className="control"
          value={cellText(field.value)}
          onChange={({ target }) => field.onChange(target.value)}
        >
          {parameter.default === undefined && <option value="">—</option>}
          {options.map(({ value, label }) => (
            <option key={value} value={value}>
              {worded(label)}
            </option>
          ))}
        </select>
      )
    case 'mappings':
      return <ColumnRows path={path} rows={list.rows} within={cellText(draft[within])} onChange={changeRows} />
    case 'selectors':
      return (
        <Rows {...list} addLabel={t('form.add.selectors')}>
          {(row, index, update) => (
            <SelectorInput
              path={`${path}.${index}`}
              label={`${field.label} ${index + 1}`}
              goal={goal}
              value={row.selector}
              onChange={(selector) => update(() => ({ selector }))}
            />
          )}
        </Rows>
      )
    case 'fields':
      return (
        <Rows {...list} addLabel={t('form.add.fields')} isOrdered>
          {(row, index, update) => (
            <>
              <SelectorInput
                path={`${path}.${index}.target`}
                label={t('form.field', { number: index + 1 })}
                goal={goal}
                value={row.target}
                onChange={(target) => update((old) => ({ ...old, target }))}
              />
              <SecretInput
                path={`${path}.${index}.value`}
                label={t('form.fieldValue', { number: index + 1 })}
                placeholder={t('form.value')}
                value={row.value}
                onChange={(value) => update((old) => ({ ...old, value }))}
              />
            </>
          )}
        </Rows>
      )
    case 'steps':
      return (
        <Rows {...list} addLabel={t('form.add.steps')} isOrdered>
          {(step, index, update) => (
            <StepRow path={`${path}.${index}`} step={step} number={index + 1} update={update} />
          )}
        </Rows>
      )
  }
}

/** One parameter of a template, with its name and its help. */
function ParameterField(props: FieldProps) {
  const { t } = useTranslation()
  const { name, label, help, required, type, default: fallback } = props.parameter
  const canBeEmpty = !required && type !== 'boolean' && !(type === 'select' && fallback !== undefined)
  const caption = (
    <div>
      <label htmlFor={name} className="font-medium">
        {worded(label)}
      </label>
      {canBeEmpty && <span className="ml-2 text-xs text-muted">{t('form.optional')}</span>}
      <p className="mb-1.5 text-xs text-muted">{worded(help)}</p>
    </div>
  )
  return type === 'boolean' ? (
    <div className="flex gap-2">
      <Control {...props} />
      {caption}
    </div>
  ) : (
    <div>
      {caption}
      <Control {...props} />
    </div>
  )
}

/** A list and no component, since a Hand's frame picks among them. */
export const parameterFields = (
  template: Fillable,
  draft: Draft,
  setDraft: Dispatch<SetStateAction<Draft>>,
): ReactElement[] =>
  template.parameters.map((parameter) => (
    <ParameterField
      key={parameter.name}
      template={template}
      parameter={parameter}
      draft={draft}
      onChange={(change) => setDraft((old) => ({ ...old, [parameter.name]: change(old[parameter.name]) }))}
    />
  ))
