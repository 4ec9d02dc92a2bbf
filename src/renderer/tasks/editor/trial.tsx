import { useAtomValue } from 'jotai'
import { CircleCheck, LoaderCircle, Play, Square, TriangleAlert, X } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type ErrorData, HandError, toErrorData } from '../../../shared/errors'
import { DRAFT_ID } from '../../../shared/ipc/editor'
import type { Run } from '../../../shared/runs'
import { Button, IconButton } from '../../common/button'
import { Dialog } from '../../common/dialog'
import { ErrorBox } from '../../common/error-box'
import { send } from '../../common/notices'
import { openStartedRun } from '../../runs/start'
import { activePaneAtom } from '../../state'
import { type Draft, draftOf, type Fillable, inputOf } from '../../templates/draft'
import { FormContext } from '../../templates/form-context'
import { parameterFields } from '../../templates/parameter-field'
import { taskOf } from '../checks'
import { placed, type PlacedLine, type TaskDraft } from '../lines'
import { namesIn } from '../names'
import { playSteps } from '../playing'
import { fieldsOf } from '../saved-form'

interface Outcome {
  isOver: boolean
  run?: Run
  error?: ErrorData
  /** The draft that ran to its end. That says nothing of a later one. */
  passed?: TaskDraft
  /** The numbers of the steps that failed and were gone past. */
  skipped?: string
}

interface Question {
  fields: Fillable
  given: Draft
  answer(input?: Draft): void
}

/** Plays steps of the draft on the live page, after asking for the values that they use. */
export function useTrial(draft: TaskDraft, select: (key?: string) => void) {
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const [outcome, setOutcome] = useState<Outcome>()
  const [question, setQuestion] = useState<Question>()
  const [given, setGiven] = useState<Draft>({})
  /** The results of earlier tries, for the steps that name them. */
  const [kept, setKept] = useState<Draft>({})

  /** `to` takes in the steps inside it. */
  async function start(played: PlacedLine[], to?: number): Promise<void> {
    if (outcome && !outcome.isOver) return
    const task = taskOf(DRAFT_ID, draft)
    const steps = placed(draft.lines).filter(({ step }) => step)
    const used = namesIn(played.map(({ step, isOn }) => isOn && step))
    const fields = fieldsOf({ parameters: task.parameters.filter(({ name }) => used.has(name)) })
    const isAsked = fields.parameters.some(({ required }) => required)
    const input = isAsked
      ? await new Promise<Draft | undefined>((answer) => setQuestion({ fields, given, answer }))
      : {}
    setQuestion(undefined)
    if (!input) return
    setGiven({ ...given, ...input })
    setOutcome({ isOver: false })
    let run: Run | undefined
    try {
      if (!pane) throw new HandError('invalid_input', t('editor.trial.needsSpace'))
      const asked = { pane: pane.id, task: { ...task }, input, values: kept, from: played[0]?.number ?? 0, to }
      const { values, skipped } = await playSteps(asked, (news) => setOutcome({ isOver: false, run: (run = news) }))
      setKept({ ...kept, ...values })
      setOutcome({
        isOver: true,
        passed: draft,
        run,
        skipped: skipped && [...new Set(skipped.map(({ step }) => step))].join(', '),
      })
    } catch (thrown) {
      setOutcome({ isOver: true, run, error: toErrorData(thrown) })
      if (run?.step !== undefined) select(steps[run.step]?.key)
    }
  }

  return {
    outcome: outcome?.passed && outcome.passed !== draft ? undefined : outcome,
    question,
    playing: outcome?.isOver ? undefined : outcome?.run?.step,
    start: (played: PlacedLine[], to?: number) => void start(played, to),
    clear: () => setOutcome(undefined),
  }
}

function ValuesDialog({ fields, given, answer }: Question) {
  const { t } = useTranslation()
  const [draft, setDraft] = useState(() => draftOf(fields, given))
  const [isChecked, setChecked] = useState(false)
  const { input, problems } = inputOf(fields, draft)
  return (
    <Dialog title={t('editor.trial.values')} onClose={() => answer()}>
      <form
        noValidate
        className="space-y-3 overflow-y-auto p-4"
        onSubmit={(event) => {
          event.preventDefault()
          if (problems.size > 0) setChecked(true)
          else answer(input)
        }}
      >
        <FormContext value={{ problems: isChecked ? problems : new Map(), address: '' }}>
          {parameterFields(fields, draft, setDraft)}
        </FormContext>
        <div className="flex justify-end">
          <Button type="submit" look="primary" icon={Play}>
            {t('form.run')}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}

export function TrialStatus({ trial: { outcome, question, clear } }: { trial: ReturnType<typeof useTrial> }) {
  const { t } = useTranslation()
  if (question) return <ValuesDialog {...question} />
  if (!outcome) return null
  const { isOver, run, error, skipped } = outcome
  const showRun = run && <Button onClick={() => openStartedRun(run)}>{t('editor.trial.showRun')}</Button>
  const close = <IconButton icon={X} label={t('common.dismiss')} onClick={clear} />
  if (error) {
    return (
      <div className="flex max-h-2/5 shrink-0 overflow-y-auto border-t p-2 pr-1.5">
        <div className="min-w-0 flex-1">
          <ErrorBox error={error}>{showRun}</ErrorBox>
        </div>
        {close}
      </div>
    )
  }
  return (
    <div className="flex h-10 shrink-0 items-center gap-1.5 border-t pr-1.5 pl-3">
      {isOver ? (
        skipped ? (
          <TriangleAlert className="text-warn" />
        ) : (
          <CircleCheck className="text-good" />
        )
      ) : (
        <LoaderCircle className="animate-spin text-accent" />
      )}
      <output className="mr-auto line-clamp-2 leading-4">
        {isOver
          ? skipped
            ? t('editor.trial.skipped', { steps: skipped })
            : t('editor.trial.done')
          : t(`run.status.${run?.status ?? 'running'}`)}
      </output>
      {showRun}
      {isOver
        ? close
        : run && (
            <IconButton icon={Square} label={t('run.stop')} onClick={() => void send('stopRun', { runId: run.id })} />
          )}
    </div>
  )
}
