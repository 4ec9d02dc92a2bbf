import { useAtomValue } from 'jotai'
import { CircleDot, Pause, Square, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { RecordingState } from '../../shared/recording'
import { Button, IconButton } from '../common/button'
import { Empty } from '../common/empty'
import { isBlank } from '../common/format'
import { send } from '../common/notices'
import { PanelHeader } from '../common/panel'
import { desktopAtom } from '../state'
import { StepWords } from '../tasks/step-words'
import { Extract } from './extract'
import { RecordButton } from './record-button'
import { SaveForm } from './save-form'
import { recordingAtom } from './state'

const bringIntoView = (row: HTMLElement | null): void => void row?.scrollIntoView({ block: 'nearest' })

function Steps({ steps, status }: Pick<RecordingState, 'steps' | 'status'>) {
  const { t } = useTranslation()
  if (steps.length === 0) return <Empty icon={CircleDot} text={t('recording.empty')} />
  return (
    <ol
      aria-label={t('recording.steps')}
      className={`min-h-0 flex-1 overflow-y-auto p-1.5 ${status === 'stopped' ? 'tall:flex-initial' : ''}`}
    >
      {steps.map(({ id, step }, index) => (
        <li key={id} ref={bringIntoView} className="group flex h-8 items-center gap-2 rounded-md pl-1 hover:bg-hover">
          <span aria-hidden className="w-5 shrink-0 text-right text-xs text-muted tabular-nums">
            {index + 1}
          </span>
          <div className="flex min-w-0 flex-1 items-center gap-2">
            <StepWords step={step} />
          </div>
          <IconButton
            icon={Trash2}
            label={t('recording.remove', { number: index + 1 })}
            className="opacity-0 group-hover:opacity-100 focus-visible:opacity-100"
            onClick={() => void send('removeRecordedStep', { id })}
          />
        </li>
      ))}
    </ol>
  )
}

export function RecordingPanel() {
  const { t } = useTranslation()
  const recording = useAtomValue(recordingAtom)
  const { spaces, panes } = useAtomValue(desktopAtom)
  if (!recording) {
    return (
      <>
        <PanelHeader title={t('recording.record')} />
        <Empty icon={CircleDot} text={t('recording.none')}>
          <RecordButton look="primary" />
        </Empty>
      </>
    )
  }
  const { spaceId, status, steps, isFull } = recording
  const space = spaces.find(({ id }) => id === spaceId)
  const pane = panes.find((one) => one.spaceId === spaceId)
  const isOn = status === 'recording' || status === 'picking'
  const set = (wanted: 'recording' | 'paused' | 'stopped') => () => void send('setRecording', { status: wanted })
  return (
    <>
      <PanelHeader title={t(`recording.status.${status}`)}>
        <Button icon={isOn ? Pause : CircleDot} disabled={!space} onClick={set(isOn ? 'paused' : 'recording')}>
          {t(isOn ? 'recording.pause' : 'recording.resume')}
        </Button>
        {status !== 'stopped' && (
          <Button look="primary" icon={Square} onClick={set('stopped')}>
            {t('recording.stop')}
          </Button>
        )}
      </PanelHeader>
      {status !== 'stopped' && space && (
        <p className="flex min-h-8 shrink-0 items-center justify-between border-b pr-1.5 pl-4 text-xs text-muted">
          {isOn ? t('recording.inSpace', { name: space.name }) : t('recording.whilePaused')}
          {!pane && <Button onClick={() => void send('showSpace', { spaceId })}>{t('recording.showSpace')}</Button>}
        </p>
      )}
      <Steps steps={steps} status={status} />
      <footer className="shrink-0 space-y-2 border-t p-3">
        {isFull && <p className="text-warn">{t('recording.full', { count: steps.length })}</p>}
        {status === 'stopped' ? (
          <SaveForm recording={recording} suggested={pane?.tab?.title ?? ''} />
        ) : (
          <Extract disabled={status === 'picking' || isBlank(pane?.tab?.url)} />
        )}
      </footer>
    </>
  )
}
