import { useSetAtom } from 'jotai'
import { Rows3 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Cells } from '../../shared/batches'
import { Badge } from '../common/badge'
import { Button } from '../common/button'
import { useCommand } from '../common/commands'
import { batchDialogAtom, type BatchTerms } from './state'

type Props = Pick<BatchTerms, 'task' | 'parameters'> & { spaceId?: string; readInput(): Cells }

export function RowsButton({ task, parameters, spaceId, readInput }: Props) {
  const { t } = useTranslation()
  const open = useSetAtom(batchDialogAtom)
  const { value: batches = [] } = useCommand('batches', 'listBatches', { task })
  const unfinished = batches.filter(({ status }) => status !== 'completed').length
  function begin(): void {
    const input = Object.fromEntries(Object.entries(readInput()).filter(([, value]) => value !== ''))
    if (spaceId) open({ terms: { task, parameters, spaceId, input } })
  }
  return (
    <Button icon={Rows3} disabled={!spaceId} onClick={begin}>
      {t('batches.open')}
      {unfinished > 0 && <Badge tone="warn">{unfinished}</Badge>}
    </Button>
  )
}
