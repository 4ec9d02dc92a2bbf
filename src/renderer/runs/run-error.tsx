import { AppWindow, Code, Crosshair, Pencil, RotateCw, Timer } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ErrorCode } from '../../shared/errors'
import type { Run } from '../../shared/runs'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'
import { isBlank } from '../common/format'
import { openTask, useTasks } from '../tasks/state'
import { canRunAgain, editRun, openRun, runAgain, showSpaceOf } from './start'

const OF_AN_ELEMENT: ErrorCode[] = ['element_not_found', 'ambiguous_target', 'stale_ref', 'not_actionable']
const OF_TIME: ErrorCode[] = ['timeout', 'element_not_found', 'not_actionable']

/** Why a run failed, with a button for each remedy that fits. */
export function RunError({ run, onShowLine = () => openRun(run) }: { run: Run; onShowLine?(): void }) {
  const { t } = useTranslation()
  const isSaved = useTasks().some(({ id }) => id === run.name) && run.kind === 'template'
  const { error, kind, step, url } = run
  if (!error) return null
  const { code, field, line, signIn } = error
  const hasForm = canRunAgain(run)
  const canRepick = hasForm && !isSaved && field !== undefined && OF_AN_ELEMENT.includes(code)
  return (
    <ErrorBox error={error}>
      {canRepick && (
        <Button icon={Crosshair} onClick={() => void editRun(run, { field, repick: true })}>
          {t('remedies.repick')}
        </Button>
      )}
      {hasForm && !isSaved && step !== undefined && OF_TIME.includes(code) && (
        <Button icon={Timer} onClick={() => void runAgain(run, { moreTime: true })}>
          {t('remedies.moreTime')}
        </Button>
      )}
      {kind !== 'template' && line !== undefined && (
        <Button icon={Code} onClick={onShowLine}>
          {t('remedies.showLine', { line })}
        </Button>
      )}
      {(signIn || (!canRepick && !isBlank(url) && code !== 'navigation_failed')) && (
        <Button icon={AppWindow} onClick={() => void showSpaceOf(run, signIn ?? url)}>
          {t(signIn ? 'remedies.signIn' : 'remedies.showPage')}
        </Button>
      )}
      {(hasForm || isSaved) && !canRepick && (
        <Button
          icon={Pencil}
          onClick={() => (isSaved ? openTask(run.name, String(step)) : void editRun(run, { field }))}
        >
          {t('remedies.edit')}
        </Button>
      )}
      {hasForm && (
        <Button icon={RotateCw} onClick={() => void runAgain(run)}>
          {t('remedies.retry')}
        </Button>
      )}
    </ErrorBox>
  )
}
