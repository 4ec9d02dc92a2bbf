import { ArrowDown, ArrowUp, Copy, Eye, EyeOff, FastForward, Play, Trash2 } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { cellText } from '../../../shared/results'
import type { TaskParameter } from '../../../shared/saved-tasks'
import { ON_ERROR } from '../../../shared/task-steps'
import { IconButton } from '../../common/button'
import { Select } from '../../common/field'
import { send } from '../../common/notices'
import { FormContext } from '../../templates/form-context'
import { TextInput } from '../../templates/inputs'
import { readLine, STEP } from '../checks'
import { type PlacedLine, type StepDraft, type TaskDraft, withStep } from '../lines'
import { freeName, namesAt, unknownNames, withParameter } from '../names'
import { edit } from '../state'
import { StepContext } from './step-context'
import { StepFields } from './step-fields'
import { Labelled } from './value-input'

export type StepAction = 'runOne' | 'runFrom' | 'up' | 'down' | 'toggle' | 'duplicate' | 'delete'

interface StepDetailsProps {
  id: string
  draft: TaskDraft
  line: PlacedLine
  step: StepDraft
  isChecked: boolean
  onAct(action: StepAction): void
}

const NO_PROBLEMS = new Map()

/** The fields of the selected step, and what can be done with it. */
export function StepDetails({ id, draft, line, step, isChecked, onAct }: StepDetailsProps) {
  const { t } = useTranslation()
  const { key, number, isOn, isInLoop } = line
  const index = draft.lines.findIndex((one) => one.key === key)
  const unknown = unknownNames(draft, index)
  const joinedTo = useRef<string>(undefined)
  useEffect(() => () => void send('cancelPick', {}), [])

  function update(change: (old: StepDraft) => StepDraft): void {
    const field = document.activeElement?.closest('input:not([type=checkbox]), textarea')
    edit(id, (old) => withStep(old, key, change), joinedTo.current ?? (field ? `${key} ${field.id}` : undefined))
  }

  function makeParameter(parameter: Omit<TaskParameter, 'name'>, put: (name: string) => void): void {
    const name = freeName(draft, parameter.label ?? '')
    joinedTo.current = `parameter ${name}`
    edit(id, (old) => withParameter(old, key, { name, ...parameter }), joinedTo.current)
    put(name)
    joinedTo.current = undefined
  }

  const defaults = Object.fromEntries(draft.parameters.map((parameter) => [parameter.name, parameter.default]))
  const address = cellText(draft.lines.find((one) => one.step?.action === 'gotoAndWait')?.step?.url)
  const problems = isChecked ? readLine(line).problems : NO_PROBLEMS
  const tool = (action: StepAction, icon: typeof Play, label: string, disabled = false) => (
    <IconButton icon={icon} label={label} disabled={disabled} onClick={() => onAct(action)} />
  )
  return (
    <section
      aria-label={t('form.step', { number: number + 1 })}
      className="flex max-h-3/5 min-h-9 flex-col border-t bg-sunken"
    >
      <header className="flex h-9 shrink-0 items-center pr-1.5 pl-3">
        <h2 className="mr-auto truncate font-medium">{t('form.step', { number: number + 1 })}</h2>
        {tool('runOne', Play, t(isInLoop ? 'editor.inLoop' : 'editor.runOne'), !isOn || isInLoop)}
        {tool('runFrom', FastForward, t(isInLoop ? 'editor.inLoop' : 'editor.runFrom'), !isOn || isInLoop)}
        <span className="mx-1 h-4 border-l" />
        {tool('up', ArrowUp, t('form.moveUp'))}
        {tool('down', ArrowDown, t('form.moveDown'))}
        {tool('toggle', step.disabled ? Eye : EyeOff, t(step.disabled ? 'editor.enable' : 'editor.disable'))}
        {tool('duplicate', Copy, t('editor.duplicate'))}
        {tool('delete', Trash2, t('editor.deleteStep'))}
      </header>
      <div className="space-y-1.5 overflow-y-auto px-3 pb-3">
        <FormContext value={{ problems, address: address.includes('{{') ? '' : address }}>
          <StepContext value={{ names: namesAt(draft, index), defaults, makeParameter }}>
            {unknown.length > 0 && (
              <p className="text-xs text-warn">{t('editor.unknown', { names: unknown.join(', ') })}</p>
            )}
            <StepFields step={step} update={update} />
            <Labelled label={t('editor.onError.label')}>
              <Select
                aria-label={t('editor.onError.label')}
                options={ON_ERROR.map((value) => ({ value, label: t(`editor.onError.${value}`) }))}
                value={ON_ERROR.find((one) => one === step.onError) ?? 'stop'}
                onChange={(value) => update((old) => ({ ...old, onError: value === 'stop' ? undefined : value }))}
              />
            </Labelled>
            <Labelled label={t('editor.note')}>
              <TextInput
                path={`${STEP}.note`}
                label={t('editor.note')}
                value={step.note}
                onChange={(note) => update((old) => ({ ...old, note: note || undefined }))}
              />
            </Labelled>
          </StepContext>
        </FormContext>
      </div>
    </section>
  )
}
