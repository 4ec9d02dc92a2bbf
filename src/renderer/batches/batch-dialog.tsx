import { useAtom } from 'jotai'
import { ArrowLeft } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button } from '../common/button'
import { Dialog } from '../common/dialog'
import { BatchView } from './batch-view'
import { NewBatch } from './new-batch'
import { batchDialogAtom } from './state'

export function BatchDialog() {
  const { t } = useTranslation()
  const [open, setOpen] = useAtom(batchDialogAtom)
  if (!open) return null
  const { id, terms } = open
  const back = id && terms && (
    <Button look="quiet" icon={ArrowLeft} onClick={() => setOpen({ terms })}>
      {t('batches.all')}
    </Button>
  )
  return (
    <Dialog title={t('batches.title')} size="wide" tools={back} onClose={() => setOpen(undefined)}>
      {id ? <BatchView key={id} id={id} /> : terms && <NewBatch terms={terms} />}
    </Dialog>
  )
}
