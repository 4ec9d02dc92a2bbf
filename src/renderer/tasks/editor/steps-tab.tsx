import { Plus } from 'lucide-react'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_STEPS } from '../../../shared/steps'
import type { TaskStep } from '../../../shared/task-steps'
import { Button } from '../../common/button'
import { Menu, MenuItem, MenuSeparator } from '../../common/menu'
import { STEP_FORMS, stepName } from '../../templates/step-forms'
import {
  blockOf,
  duplicated,
  inserted,
  type Line,
  linesOf,
  moved,
  nudged,
  placed,
  type TaskDraft,
  without,
} from '../lines'
import { edit } from '../state'
import { StepDetails, type StepAction } from './step-details'
import { StepList } from './step-list'
import { TrialStatus, useTrial } from './trial'

const NEW_FLOWS = [
  { action: 'if', condition: { type: 'text', text: '' }, steps: [] },
  { action: 'check', condition: { type: 'text', text: '' } },
  { action: 'forEach', rows: '', steps: [] },
  { action: 'forEachPage', itemSelector: '', fields: {}, pagination: { next: '' }, as: 'rows', steps: [] },
  { action: 'useTab', number: 2 },
  { action: 'closeTab' },
] as const satisfies TaskStep[]

interface StepsTabProps {
  id: string
  draft: TaskDraft
  selected?: string
  select(key?: string): void
  /** What steps lack is shown in their fields. */
  isChecked: boolean
  isSound(): boolean
}

export function StepsTab({ id, draft, selected, select, isChecked, isSound }: StepsTabProps) {
  const { t } = useTranslation()
  const lines = useMemo(() => placed(draft.lines), [draft.lines])
  const line = lines.find(({ key }) => key === selected)
  const trial = useTrial(draft, select)
  const count = (lines.at(-1)?.number ?? -1) + 1
  const changeLines = (change: (old: Line[]) => Line[]): void =>
    edit(id, (old) => {
      const next = change(old.lines)
      return next === old.lines ? old : { ...old, lines: next }
    })

  function add(step: TaskStep): void {
    const added = linesOf([step])
    changeLines((old) => inserted(old, added, selected))
    select(added[0]?.key)
  }

  function act(action: StepAction): void {
    if (!line?.step) return
    const { key, number } = line
    const [start, end] = blockOf(lines, key)
    if (action === 'up' || action === 'down') changeLines((old) => nudged(old, key, action))
    else if (action === 'duplicate') changeLines((old) => duplicated(old, key))
    else if (action === 'delete') {
      changeLines((old) => without(old, key))
      select((lines[end] ?? lines[start - 1])?.key)
    } else if (action === 'toggle') {
      const { disabled, ...step } = line.step
      changeLines((old) => old.with(start, { key, step: disabled ? step : { ...step, disabled: true } }))
    } else if (line.isOn && !line.isInLoop && isSound()) {
      trial.start(lines.slice(start, action === 'runOne' ? end : undefined), action === 'runOne' ? number : undefined)
    }
  }

  const addButton = (
    <Button look="quiet" icon={Plus} disabled={count >= MAX_STEPS}>
      {t(line ? 'editor.addBelow' : 'form.add.steps')}
    </Button>
  )
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 pr-3 pl-1.5">
        <Menu trigger={addButton}>
          {NEW_FLOWS.map((step) => (
            <MenuItem key={step.action} label={t(`editor.flows.${step.action}`)} onSelect={() => add(step)} />
          ))}
          <MenuSeparator />
          {Object.keys(STEP_FORMS).map((action) => (
            <MenuItem key={action} label={stepName(action)} onSelect={() => add({ action })} />
          ))}
        </Menu>
        <span className="ml-auto text-xs text-muted">{t('editor.stepCount', { count })}</span>
      </div>
      <StepList
        draft={draft}
        lines={lines}
        selected={selected}
        playing={trial.playing}
        onSelect={select}
        onAct={act}
        onMove={(key, gap) => changeLines((old) => moved(old, key, gap))}
      />
      {line?.step && <StepDetails key={line.key} {...{ id, draft, line, isChecked }} step={line.step} onAct={act} />}
      <TrialStatus trial={trial} />
    </>
  )
}
