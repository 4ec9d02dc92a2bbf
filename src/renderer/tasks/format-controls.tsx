import { FileDown, FileUp } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { type LeftOut, TASK_FORMATS } from '../../shared/commands/task-formats'
import { call } from '../bridge'
import { Button } from '../common/button'
import { MenuItem } from '../common/menu'
import { complain, notify, send } from '../common/notices'
import { phrase } from '../i18n/index'
import { openTask } from './state'

function useReport(): (text: string, leftOut: LeftOut[]) => void {
  const { t } = useTranslation()
  return (text, leftOut) =>
    notify(
      text,
      leftOut.map((one) => t('batches.formats.leftOut', { ...one, reason: phrase(one.reason) })),
    )
}

export function ImportTaskButton() {
  const { t } = useTranslation()
  const report = useReport()
  async function take(): Promise<void> {
    const path = await send('choosePath', { kind: 'file' })
    if (!path) return
    const { id, leftOut } = await call('importTask', { path })
    report(t('batches.formats.imported', { id }), leftOut)
    openTask(id)
  }
  return (
    <Button icon={FileUp} onClick={() => void take().catch(complain)}>
      {t('batches.formats.import')}
    </Button>
  )
}

export function TaskExportItems({ id }: { id: string }) {
  const { t } = useTranslation()
  const report = useReport()
  return TASK_FORMATS.map((format) => (
    <MenuItem
      key={format}
      icon={FileDown}
      label={t(`batches.formats.${format}`)}
      onSelect={async () => {
        const written = await send('exportTask', { id, format })
        if (written) report(t('batches.exported', { path: written.path }), written.leftOut)
      }}
    />
  ))
}
