import { atom, useAtomValue, useSetAtom } from 'jotai'
import { Play, Plus } from 'lucide-react'
import { type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import { type ErrorData, toErrorData } from '../../shared/errors'
import { cellText } from '../../shared/results'
import type { Template, TemplateId } from '../../shared/templates'
import { request } from '../bridge'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'
import { isBlank } from '../common/format'
import { send } from '../common/notices'
import { worded } from '../i18n/index'
import { openStartedRun } from '../runs/start'
import { ScheduleButton } from '../schedules/schedule-button'
import { activePaneAtom, desktopAtom, dialogAtom, store, type TemplateRequest } from '../state'
import { type Draft, draftOf, inputOf, tidied } from './draft'
import { controlAt, FormContext } from './form-context'
import { ParameterField } from './parameter-field'

/** Forms that were edited and closed without a run, so that a stray Escape loses nothing. */
const unsentAtom = atom<Partial<Record<TemplateId, Draft>>>({})

const isAddress = ({ type }: { type: string }): boolean => type === 'url' || type === 'urls'

function firstDraft(template: Template, input: unknown): Draft {
  if (input !== undefined) return draftOf(template, input)
  const shown = store.get(activePaneAtom)?.tab?.url
  const address = template.parameters.find(isAddress)
  const prefilled = address && !isBlank(shown) ? { [address.name]: shown } : {}
  return store.get(unsentAtom)[template.id] ?? { ...draftOf(template, {}), ...prefilled }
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
        className="control w-48 text-ink"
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

export function TemplateForm({
  template,
  opening,
  onClose,
}: {
  template: Template
  opening: TemplateRequest
  onClose(): void
}) {
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const setUnsent = useSetAtom(unsentAtom)
  const form = useRef<HTMLFormElement>(null)
  const [initial] = useState(() => firstDraft(template, opening.input))
  const [draft, setDraft] = useState(initial)
  // What an earlier run no longer knows, such as its password, shows at once.
  const [isChecked, setChecked] = useState(opening.input !== undefined)
  const [failure, setFailure] = useState<ErrorData>()
  const [isStarting, setStarting] = useState(false)
  const problems = isChecked ? inputOf(template, draft).problems : new Map()
  const [address = ''] = cellText(draft[template.parameters.find(isAddress)?.name ?? '']).split('\n')

  useEffect(() => {
    if (draft !== initial) setUnsent((unsent) => ({ ...unsent, [template.id]: draft }))
  }, [draft, initial, template.id, setUnsent])

  const begin = useEffectEvent(() => {
    if (!form.current) return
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
    if (!control) return input
    control.focus()
    return undefined
  }

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const input = readInput()
    if (!input || !pane) return
    setStarting(true)
    try {
      const run = await request('startTemplate', { id: template.id, input, spaceId: pane.spaceId })
      setUnsent((unsent) => ({ ...unsent, [template.id]: undefined }))
      onClose()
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
        <p className="text-muted">{worded(template.summary)}</p>
        <FormContext value={{ problems, address }}>
          {template.parameters.map((parameter) => (
            <ParameterField
              key={parameter.name}
              template={template}
              parameter={parameter}
              draft={draft}
              onChange={(change) => setDraft((old) => ({ ...old, [parameter.name]: change(old[parameter.name]) }))}
            />
          ))}
        </FormContext>
      </div>
      {failure && (
        <div className="px-4 pb-3">
          <ErrorBox error={failure} />
        </div>
      )}
      <footer className="flex items-center gap-2 border-t px-4 py-2.5">
        <SpaceChoice />
        <Button className="ml-auto" onClick={onClose}>
          {t('common.cancel')}
        </Button>
        <ScheduleButton
          task={{ hand: 'browser', template: template.id }}
          spaceId={pane?.spaceId}
          readInput={readInput}
        />
        <Button type="submit" look="primary" icon={Play} disabled={!pane || isStarting}>
          {t('form.run')}
        </Button>
      </footer>
    </form>
  )
}
