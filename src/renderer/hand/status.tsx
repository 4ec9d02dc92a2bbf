import { FileCog, KeyRound } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { HandStatus, ShownHand } from '../../shared/hands'
import { Badge, type Tone } from '../common/badge'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'
import { send } from '../common/notices'
import { goTo } from '../destinations'

const TONES: Record<HandStatus, Tone> = {
  idle: 'plain',
  running: 'accent',
  needs_approval: 'warn',
  setup_needed: 'warn',
  error: 'bad',
  unavailable: 'bad',
}

export const isOutOfOrder = ({ status }: ShownHand): boolean => status === 'unavailable' || status === 'setup_needed'

export function StatusBadge({ status }: { status: HandStatus }) {
  const { t } = useTranslation()
  return <Badge tone={TONES[status]}>{t(`hands.status.${status}`)}</Badge>
}

/** Why a Hand can't run, and the way to where that is mended. */
export function HandProblem({ hand }: { hand: ShownHand }) {
  const { t } = useTranslation()
  const { name, problem } = hand
  if (!problem || !isOutOfOrder(hand)) return null
  return (
    <ErrorBox error={problem}>
      {problem.field === 'secrets' ? (
        <Button icon={KeyRound} onClick={() => goTo({ settings: 'secrets' })}>
          {t('form.manageSecrets')}
        </Button>
      ) : (
        <Button icon={FileCog} onClick={() => void send('revealHand', { name })}>
          {t('hands.showFile')}
        </Button>
      )}
    </ErrorBox>
  )
}
