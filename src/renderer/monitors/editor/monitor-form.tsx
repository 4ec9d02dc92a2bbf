import { Crosshair, Ellipsis } from 'lucide-react'
import { type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Timing } from '../../../shared/schedules'
import { Button, IconButton } from '../../common/button'
import { useAttempt } from '../../common/commands'
import { ErrorBox } from '../../common/error-box'
import { send } from '../../common/notices'
import { describeTiming, timingFault } from '../../schedules/timing'
import { TimingEditor } from '../../schedules/timing-editor'
import { controlAt, FormContext } from '../../templates/form-context'
import { USUAL_INTERVAL } from '../actions'
import { Segments } from '../segments'
import { ConditionFields } from './condition-fields'
import { type Draft, type FieldsProps, inScope } from './draft'
import { inputOf } from './input'
import { ListFields } from './list-fields'
import { MoreFields } from './more-fields'
import { withoutNoise } from './noise'
import { PreviewCard } from './preview-card'
import { save } from './save'
import { usePreview } from './use-preview'

const INTERVALS = [300, USUAL_INTERVAL, 86_400]
const NAME_LENGTH = 80

const nameFrom = (title = ''): string => title.trim().slice(0, NAME_LENGTH).toWellFormed()

function Scope({ draft, update }: FieldsProps) {
  const { t } = useTranslation()
  const { scope, selector, itemSelector } = draft
  const options = (['page', 'part', 'list'] as const).map((value) => ({ value, label: t(`monitors.scopes.${value}`) }))
  const choose = (chosen: Draft['scope']): void =>
    update({ page: true, part: selector, list: itemSelector }[chosen] ? inScope(draft, chosen) : { wantsPick: 'again' })
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <Segments label={t('monitors.scopes.label')} options={options} value={scope} onChange={choose} />
      <Button icon={Crosshair} onClick={() => update({ wantsPick: 'again' })}>
        {t(selector || itemSelector ? 'monitors.pickAgain' : 'monitors.pick')}
      </Button>
    </div>
  )
}

/** To choose how often is to start. */
function UsualTimes({
  isBusy,
  onChoose,
  onOther,
}: {
  isBusy?: boolean
  onChoose(timing: Timing): void
  onOther(): void
}) {
  const { t } = useTranslation()
  return (
    <fieldset disabled={isBusy} className="min-w-0">
      <legend className="mb-1.5 font-medium">
        {t(isBusy ? 'monitors.editor.starting' : 'monitors.editor.howOften')}
      </legend>
      <div className="flex gap-1.5">
        {INTERVALS.map((interval) => (
          <Button
            key={interval}
            className="grow px-1.5!"
            {...(interval === USUAL_INTERVAL
              ? { type: 'submit', look: 'primary' }
              : { onClick: () => onChoose({ interval }) })}
          >
            {describeTiming({ interval })}
          </Button>
        ))}
        <IconButton look="plain" icon={Ellipsis} label={t('monitors.editor.otherTimes')} onClick={onOther} />
      </div>
    </fieldset>
  )
}

export function MonitorForm({ draft, update, onClose }: FieldsProps & { onClose(shownId?: string): void }) {
  const { t } = useTranslation()
  const form = useRef<HTMLFormElement>(null)
  const previewing = usePreview(draft)
  const { attempt, isBusy, error } = useAttempt()
  const [isChecked, setChecked] = useState(draft.id !== undefined)
  const [isHeldBack, setHeldBack] = useState(false)
  const [hasOwnTiming, setOwnTiming] = useState(draft.id !== undefined || draft.timing.interval !== USUAL_INTERVAL)

  const focus = (path: string): void => (form.current ? controlAt(form.current, path) : undefined)?.focus()
  const begin = useEffectEvent(() => (draft.field ? focus(draft.field) : form.current?.focus()))
  useEffect(() => {
    begin()
    return () => void send('cancelPick', {})
  }, [])

  async function start(timing: Timing): Promise<void> {
    const { input, problems } = inputOf({ ...draft, timing })
    flushSync(() => setChecked(true))
    const [firstProblem] = problems.keys()
    if (firstProblem !== undefined) return focus(firstProblem)
    if (!input || timingFault(timing) || isBusy) return
    await attempt(async () => {
      const seen = previewing.current
      const needsTrial = !draft.id || Object.values(draft.noiseChoices).includes(true)
      const { preview, error: failure } = seen ?? (needsTrial ? await previewing.settled() : undefined) ?? {}
      if (!form.current) return
      // The person is to see what would fail or be ignored before it is saved.
      const isNews = !seen && Boolean(failure ?? preview?.noise.length)
      setHeldBack(isNews)
      if (isNews) return form.current.firstElementChild?.scrollTo(0, 0)
      const name = draft.name.trim() || (draft.id ? '' : nameFrom(preview?.title ?? draft.title))
      onClose(await save(draft, inputOf({ ...withoutNoise(draft, preview?.noise ?? []), timing, name }).input ?? input))
    })
  }

  function submit(event: SubmitEvent): void {
    if (event.target !== event.currentTarget) return
    event.preventDefault()
    void start(draft.timing)
  }

  return (
    <form
      ref={form}
      noValidate
      tabIndex={-1}
      aria-label={t('monitors.editor.form')}
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={submit}
    >
      <div className="flex-1 overflow-y-auto pb-4">
        <FormContext value={{ problems: isChecked ? inputOf(draft).problems : new Map(), address: draft.url }}>
          <div className="space-y-3 p-4 pt-3">
            <Scope draft={draft} update={update} />
            <PreviewCard draft={draft} update={update} previewing={previewing} />
            {draft.scope === 'list' && <ListFields draft={draft} update={update} />}
            <ConditionFields draft={draft} update={update} />
          </div>
          <MoreFields
            draft={draft}
            update={update}
            title={draft.id ? undefined : nameFrom(previewing.last?.preview?.title ?? draft.title)}
          />
        </FormContext>
      </div>
      <footer className="space-y-2 border-t bg-sunken px-4 pt-2.5 pb-3">
        {error && <ErrorBox error={error} />}
        {isHeldBack && (
          <p role="alert" className="text-xs text-warn">
            {t('monitors.editor.lookFirst')}
          </p>
        )}
        {hasOwnTiming ? (
          <>
            <TimingEditor value={draft.timing} onChange={(timing) => update({ timing })} />
            <div className="flex justify-end gap-2">
              <Button onClick={() => onClose()}>{t('common.cancel')}</Button>
              <Button type="submit" look="primary" disabled={isBusy}>
                {t(draft.id ? 'common.save' : 'monitors.editor.start')}
              </Button>
            </div>
          </>
        ) : (
          <UsualTimes isBusy={isBusy} onChoose={(timing) => void start(timing)} onOther={() => setOwnTiming(true)} />
        )}
      </footer>
    </form>
  )
}
