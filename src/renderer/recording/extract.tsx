import { useSetAtom } from 'jotai'
import { Table, TextSelect } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListOffer } from '../../shared/picker'
import { Button } from '../common/button'
import { Checkbox } from '../common/field'
import { send } from '../common/notices'
import { pickingAtom } from '../state'

function OfferedList({ offer, onDone }: { offer: ListOffer; onDone(): void }) {
  const { t } = useTranslation()
  const { itemSelector, count, columns, next } = offer
  const [leftOut, setLeftOut] = useState(() => columns.filter(({ flaw }) => flaw === 'controls'))
  const [readsAllPages, setReadsAllPages] = useState(true)
  const chosen = columns.filter((column) => !leftOut.includes(column))

  async function add(): Promise<void> {
    const fields = Object.fromEntries(chosen.map(({ name, selector }) => [name, selector]))
    await send('recordList', { itemSelector, fields, next: readsAllPages ? next : undefined })
    onDone()
  }

  return (
    <section aria-label={t('recording.pickList')} className="space-y-2">
      <h2 className="heading">{t('recording.list.title', { count })}</h2>
      <div className="max-h-56 space-y-1.5 overflow-y-auto">
        {columns.map((column) => (
          <Checkbox
            key={column.name}
            label={column.name}
            help={column.cells.slice(0, 2).join(' · ')}
            checked={chosen.includes(column)}
            onChange={(isOn) => setLeftOut(isOn ? leftOut.filter((other) => other !== column) : [...leftOut, column])}
          />
        ))}
      </div>
      {next && (
        <div className="border-t pt-2">
          <Checkbox label={t('recording.list.allPages')} checked={readsAllPages} onChange={setReadsAllPages} />
        </div>
      )}
      <div className="flex justify-end gap-1.5">
        <Button onClick={onDone}>{t('common.cancel')}</Button>
        <Button look="primary" disabled={chosen.length === 0} onClick={() => void add()}>
          {t('recording.list.add')}
        </Button>
      </div>
    </section>
  )
}

/** Lets the person pick a text or a list for the task to read. */
export function Extract({ disabled }: { disabled: boolean }) {
  const { t } = useTranslation()
  const setPicking = useSetAtom(pickingAtom)
  const [offer, setOffer] = useState<ListOffer>()

  async function pick(kind: 'text' | 'list'): Promise<void> {
    setPicking(true)
    setOffer(await send('pickToExtract', { kind }))
    setPicking(false)
  }

  if (offer) return <OfferedList offer={offer} onDone={() => setOffer(undefined)} />
  return (
    <div className="flex gap-1.5">
      <Button icon={TextSelect} disabled={disabled} onClick={() => void pick('text')}>
        {t('recording.pickText')}
      </Button>
      <Button icon={Table} disabled={disabled} onClick={() => void pick('list')}>
        {t('recording.pickList')}
      </Button>
    </div>
  )
}
