import { atom, useAtomValue, useSetAtom } from 'jotai'
import { Play, Plus } from 'lucide-react'
import { type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import { isRecord } from '../../shared/dotted-paths'
import { type ErrorData, toErrorData } from '../../shared/errors'
import type { Manifest } from '../../shared/hands'
import { cellText } from '../../shared/results'
import { RowsButton } from '../batches/rows-button'
import { request } from '../bridge'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'
import { isBlank } from '../common/format'
import { send } from '../common/notices'
import { WebhookButton } from '../hand/webhook-button'
import { FormFrame } from '../results/form-frame'
import { openStartedRun } from '../runs/start'
import { ScheduleButton } from '../schedules/schedule-button'
import { activePaneAtom, desktopAtom, dialogAtom, store, type TemplateRequest } from '../state'
import { type Draft, draftOf, type Fillable, inputOf, tidied } from './draft'
import { controlAt, FormContext } from './form-context'
import { parameterFields } from './parameter-field'

/** Forms that were edited and closed without a run, so that a stray Escape loses nothing. */
const unsentAtom = atom<Partial<Record<string, Draft>>>({})

export interface TaskFormProps {
  task: { hand: string; template?: string }
  fields: Fillable
  summary?: string
  opening: Omit<TemplateRequest, 'id'>
  /** The ways in which its Hand may be started. */
  triggers?: Manifest['triggers']
  /** Its one field holds the whole input. */
  isWhole?: boolean
  /** For a form that can be left. */
  onClose?(): void
}

const ALL_TRIGGERS = { manual: true, schedule: true, webhook: true }

const isAddress = ({ type }: { type: string }): boolean => type === 'url' || type === 'urls'

function firstDraft(id: string, template: Fillable, input: unknown): Draft {
  if (input !== undefined) return draftOf(template, input)
  const shown = store.get(activePaneAtom)?.tab?.url
  const address = template.parameters.find(isAddress)
  // An address further down that may stay empty is one source among others, and would override them.
  const isMain = address && (address.required || address === template.parameters[0])
  const prefilled = isMain && !isBlank(shown) ? { [address.name]: shown } : {}
  return store.get(unsentAtom)[id] ?? { ...draftOf(template, {}), ...prefilled }
}

function SpaceChoice() {
  const { t } = useTranslation()
  const { spaces } = useAtomValue(desktopAtom)
  const pane = useAtomValue(activePaneAtom)
  const setDialog = useSetAtom(dialogAtom)
  if (spaces.length === 0) {
    return (
      <Button icon={Plus} onClick={() => setDialog({ kind: 'newSpace' })}>
        {t('form.needsSpace')}
      </Button>
    )
  }
  return (
    <label className="flex min-w-0 items-center gap-2 whitespace-nowrap text-muted">
      {t('form.space')}
      <select
        className="control w-40 text-ink"
        value={pane?.spaceId ?? ''}
        onChange={({ target }) => void send('showSpace', { spaceId: target.value })}
      >
        {!pane && <option value="">{t('form.chooseSpace')}</option>}
        {spaces.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}

/** The input of a template or a Hand, and the ways to start it. */
export function TaskForm({
  task,
  fields: template,
  summary,
  opening,
  triggers = ALL_TRIGGERS,
  isWhole,
  onClose,
}: TaskFormProps) {
  const id = task.template ?? `hand ${task.hand}`
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const setUnsent = useSetAtom(unsentAtom)
  const form = useRef<HTMLFormElement>(null)
  const [initial] = useState(() =>
    firstDraft(id, template, isWhole && opening.input ? { input: opening.input } : opening.input),
  )
  const [draft, setDraft] = useState(initial)
  // What an earlier run no longer knows, such as its password, shows at once.
  const [isChecked, setChecked] = useState(opening.input !== undefined)
  const [failure, setFailure] = useState<ErrorData>()
  const [isStarting, setStarting] = useState(false)
  const problems = isChecked ? inputOf(template, draft).problems : new Map()
  const [address = ''] = cellText(draft[template.parameters.find(isAddress)?.name ?? '']).split('\n')

  useEffect(() => {
    if (draft !== initial) setUnsent((unsent) => ({ ...unsent, [id]: draft }))
  }, [draft, initial, id, setUnsent])

  const begin = useEffectEvent(() => {
    // A form in a tab leaves the focus on the tabs, unless it was opened to be edited.
    if (!form.current || (!onClose && opening.input === undefined)) return
    const [firstProblem] = inputOf(template, draft).problems.keys()
    const path = opening.field ?? firstProblem ?? template.parameters[0]?.name ?? ''
    controlAt(form.current, path)?.focus()
    if (opening.repick) controlAt(form.current, path, ':pick')?.click()
  })
  useEffect(() => {
    begin()
    return () => void send('cancelPick', {})
  }, [])

  function readInput(): Record<string, unknown> | undefined {
    const tidy = tidied(draft)
    const { input, problems: found } = inputOf(template, tidy)
    flushSync(() => {
      setDraft(tidy)
      setChecked(true)
    })
    const [firstProblem] = found.keys()
    const control = firstProblem !== undefined && form.current && controlAt(form.current, firstProblem)
    if (!control) return isWhole ? (isRecord(input.input) ? input.input : {}) : input
    control.focus()
    return undefined
  }

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const input = readInput()
    if (!input || !pane) return
    setStarting(true)
    try {
      const { spaceId } = pane
      const run = await (task.template
        ? request('startTemplate', { id: task.template, input, spaceId })
        : request('startHand', { name: task.hand, input, spaceId }))
      setUnsent((unsent) => ({ ...unsent, [id]: undefined }))
      onClose?.()
      openStartedRun(run)
    } catch (error) {
      setFailure(toErrorData(error))
      setStarting(false)
    }
  }

  return (
    <form
      ref={form}
      noValidate
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={(event) => event.target === event.currentTarget && void submit(event)}
    >
      <div className="flex-1 space-y-4 overflow-y-auto p-4">
        {summary && <p className="text-muted">{summary}</p>}
        <FormContext value={{ problems, address }}>
          <FormFrame hand={task.hand} draft={draft} setDraft={setDraft} readInput={readInput}>
            {parameterFields(template, draft, setDraft)}
          </FormFrame>
        </FormContext>
      </div>
      {failure && (
        <div className="px-4 pb-3">
          <ErrorBox error={failure} />
        </div>
      )}
      <footer className="flex flex-wrap items-center gap-2 border-t px-4 py-2.5">
        <SpaceChoice />
        <div className="ml-auto flex flex-wrap justify-end gap-2">
          {onClose && <Button onClick={onClose}>{t('common.cancel')}</Button>}
          {triggers.manual && (isWhole || template.parameters.length > 0) && (
            <RowsButton
              task={task.template ?? task.hand}
              parameters={isWhole ? [] : template.parameters}
              spaceId={pane?.spaceId}
              readInput={() => (isWhole ? {} : inputOf(template, tidied(draft)).input)}
            />
          )}
          {triggers.webhook && (
            <WebhookButton
              task={task}
              parameters={isWhole ? [] : template.parameters}
              spaceId={pane?.spaceId}
              readInput={readInput}
            />
          )}
          {triggers.schedule && <ScheduleButton task={task} spaceId={pane?.spaceId} readInput={readInput} />}
          <Button type="submit" look="primary" icon={Play} disabled={!pane || isStarting || !triggers.manual}>
            {t('form.run')}
          </Button>
        </div>
      </footer>
    </form>
  )
}
