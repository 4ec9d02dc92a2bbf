import { Crosshair, FastForward, Play } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isRecord } from '../../shared/dotted-paths'
import { type ErrorCode, HandError } from '../../shared/errors'
import type { Run } from '../../shared/runs'
import type { SavedTask, StoredTask } from '../../shared/saved-tasks'
import { call, request } from '../bridge'
import { Button } from '../common/button'
import { useAttempt } from '../common/commands'
import { fileUrl } from '../common/format'
import { complain, send } from '../common/notices'
import { phrase } from '../i18n/index'
import { openStartedRun, runAgain } from '../runs/start'
import { activePaneAtom, desktopAtom, store } from '../state'
import { pickOnPage } from '../templates/selector-input'
import { taskOf } from './checks'
import { goalFor } from './editor/step-fields'
import { linesOf, placed, withStep } from './lines'
import { namesIn, unknownNames } from './names'
import { playSteps } from './playing'
import { draftOfTask } from './state'
import { StepWords } from './step-words'
import { lineOfPlayed, repicked, targetOf, withTarget } from './targets'

const OF_AN_ELEMENT: ErrorCode[] = ['element_not_found', 'ambiguous_target', 'not_actionable']

interface Mended extends StoredTask {
  /** The step's index in the new version. */
  index: number
  input: Record<string, unknown>
}

const paneOf = ({ spaceId }: Run) => store.get(desktopAtom).panes.find((pane) => pane.spaceId === spaceId)

/** Only the very page holds what the earlier steps did, and their results and a loop's row are gone. */
function canGoOn(run: Run, { task, index, input }: Mended): boolean {
  // The input of a batch is not that of its row, and the defaults must not stand in for it.
  if (Object.keys(input).some((key) => task.parameters.every(({ name }) => name !== key))) return false
  const tab = paneOf(run)?.tab
  const all = placed(linesOf(task.steps))
  const lines = all.slice(all.findIndex(({ number }) => number === index))
  const rest = { parameters: task.parameters, lines }
  const needsEarlier = lines.some(
    ({ isOn, step }, at) => isOn && (step?.action === 'useTab' || unknownNames(rest, at).length > 0),
  )
  return tab !== undefined && tab.id === run.tabId && tab.url === run.url && !lines[0]?.isInLoop && !needsEarlier
}

function GoOn({ run, mended }: { run: Run; mended: Mended }) {
  const { t } = useTranslation()
  const [isUsed, setUsed] = useState(false)
  const { task, version, index, input } = mended
  const isPossible = canGoOn(run, mended)
  async function goOn(): Promise<void> {
    const pane = paneOf(run)
    setUsed(true)
    if (!pane || !canGoOn(run, mended)) return
    let isShown = false
    const show = (started: Run): void => {
      if (!isShown) openStartedRun(started)
      isShown = true
    }
    await playSteps({ pane: pane.id, task: { ...task }, input, from: index }, show).catch(
      (error) => isShown || complain(error),
    )
  }
  return (
    <>
      <output className="block">
        {t('editor.stopped.saved', { version })} {!isPossible && t('editor.stopped.cannotGoOn')}
      </output>
      {isPossible ? (
        <Button look="primary" icon={FastForward} disabled={isUsed} onClick={goOn}>
          {t('editor.stopped.goOn', { number: index + 1 })}
        </Button>
      ) : (
        <Button icon={Play} onClick={() => void runAgain(run)}>
          {t('editor.stopped.fromStart')}
        </Button>
      )}
    </>
  )
}

/** The step at which a saved task stopped. If it lost its element, that can be picked again. */
export function StoppedStep({ run, played }: { run: Run; played: SavedTask }) {
  const { t } = useTranslation()
  const { attempt, isBusy, error } = useAttempt()
  const [mended, setMended] = useState<Mended>()
  const { step: index = -1, error: failure } = run
  const step = linesOf(played.steps).filter((line) => line.step)[index]?.step
  if (!step || !failure) return null
  const argument = /\.(from|to)$/.exec(failure.field ?? '')?.[1] ?? 'target'
  const old = targetOf(step, argument)
  const canRepick =
    old !== undefined && run.spaceId !== undefined && (OF_AN_ELEMENT.includes(failure.code) || 'condition' in step)

  const pickAgain = async (): Promise<void> => {
    const { spaceId = '', tabId, url, id: runId } = run
    const [latest, given] = await Promise.all([call('readTask', { id: played.id }), request('runInput', { runId })])
    const draft = draftOfTask(latest.task)
    const line = lineOfPlayed(draft.lines, step, index, argument)
    if (!line) throw new HandError('invalid_input', t('editor.stopped.changed'))
    await request('showSpace', { spaceId, tabId, url })
    store.set(desktopAtom, await request('state', {}))
    const pane = store.get(activePaneAtom)
    const picked = pane && (await pickOnPage(pane, '', goalFor(step)))
    if (!picked?.target) return
    const input = isRecord(given) ? given : {}
    const defaults = Object.fromEntries(draft.parameters.map((one) => [one.name, one.default]))
    const target = repicked(old, picked.target, { ...defaults, ...input })
    if (!target)
      throw new HandError('invalid_input', t('editor.stopped.lostNames', { names: [...namesIn(old)].join(', ') }))
    const task = taskOf(
      played.id,
      withStep(draft, line.key, (one) => withTarget(one, argument, target)),
    )
    const number = draft.lines.filter((one) => one.step).indexOf(line)
    const note = t('editor.stopped.note', { number: number + 1 })
    setMended({ ...(await call('saveTask', { task: { ...task }, after: latest.version, note })), index: number, input })
  }

  const shown = mended ? linesOf(mended.task.steps).filter((line) => line.step)[mended.index]?.step : step
  return (
    <section aria-label={t('editor.stopped.at', { number: index + 1 })} className="space-y-2 rounded-lg border p-2.5">
      <h2 className="heading">{t('editor.stopped.at', { number: index + 1 })}</h2>
      <StepWords step={shown ?? step} />
      {mended && <GoOn run={run} mended={mended} />}
      {canRepick && !mended && (
        <Button
          look="primary"
          icon={Crosshair}
          aria-pressed={Boolean(isBusy)}
          onClick={() => void (isBusy ? send('cancelPick', {}) : attempt(pickAgain))}
        >
          {t(isBusy ? 'picker.clickIt' : 'remedies.repick')}
        </Button>
      )}
      {error && (
        <p role="alert" className="text-bad">
          {phrase(error.message)}
        </p>
      )}
      {run.picture && !mended && (
        <img
          src={fileUrl(run.picture)}
          alt={t('editor.stopped.picture')}
          className="h-32 w-full rounded-md border bg-sunken object-contain"
        />
      )}
    </section>
  )
}
