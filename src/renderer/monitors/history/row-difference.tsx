import { ArrowRight, Bell, Minus, Pencil, Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ChangedRow, Check } from '../../../shared/monitor-checks'
import { Button } from '../../common/button'
import { Added, Removed } from './words'

const FIRST_ROWS = 20

const ICONS = {
  matched: <Bell className="size-3.5! text-accent" />,
  added: <Plus className="size-3.5! text-good" />,
  changed: <Pencil className="size-3.5! text-warn" />,
  removed: <Minus className="size-3.5! text-bad" />,
}
type Kind = keyof typeof ICONS
type Shown = Pick<ChangedRow, 'row'> & Partial<Pick<ChangedRow, 'cells'>>

function Row({ kind, row, cells = {}, keys }: Shown & { kind: Kind; keys: string[] }) {
  const { t } = useTranslation()
  const names = Object.keys(row)
  // An address tells rows apart, but not to the eye.
  const readable = names.filter((name) => row[name] && !/^https?:/.test(row[name]))
  const titles = keys.some((name) => readable.includes(name)) ? keys : readable.slice(0, 1)
  const rest = readable.filter((name) => !titles.includes(name) && !Object.hasOwn(cells, name))
  const empty = t('monitors.history.emptyCell')
  return (
    <li className="flex gap-2 px-2.5 py-2">
      <span className="mt-0.75">{ICONS[kind]}</span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">{titles.map((name) => row[name]).join(' · ') || Object.values(row).join(' ')}</p>
        <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-3 text-xs/5">
          {Object.entries(cells).map(([name, cell]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd>
                <Removed>{cell.old || empty}</Removed>
                <ArrowRight className="mx-1 inline size-3! text-muted" />
                <Added>{cell.new || empty}</Added>
              </dd>
            </div>
          ))}
          {rest.map((name) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className={`line-clamp-3 ${kind === 'changed' ? 'text-muted' : ''}`}>{row[name]}</dd>
            </div>
          ))}
        </dl>
      </div>
    </li>
  )
}

function Group({ kind, rows, keys }: { kind: Kind; rows: Shown[]; keys: string[] }) {
  const { t } = useTranslation()
  const [limit, setLimit] = useState(FIRST_ROWS)
  if (rows.length === 0) return null
  const title = t(`monitors.history.${kind}`, { count: rows.length })
  return (
    <section aria-label={title} className="overflow-hidden rounded-lg border select-text">
      <h3 className="heading border-b bg-sunken px-2.5 py-1">{title}</h3>
      <ul className="divide-y">
        {rows.slice(0, limit).map(({ row, cells }, index) => (
          <Row key={index} kind={kind} row={row} cells={cells} keys={keys} />
        ))}
      </ul>
      {rows.length > limit && (
        <Button look="quiet" className="w-full rounded-none border-t" onClick={() => setLimit(5 * limit)}>
          {t('monitors.history.moreRows', { count: rows.length - limit })}
        </Button>
      )}
    </section>
  )
}

/** `keys` are the columns that name a row. */
export const RowDifference = ({ check, keys }: { check: Check; keys: string[] }) =>
  (['matched', 'added', 'changed', 'removed'] as const).map((kind) => (
    <Group
      key={kind}
      kind={kind}
      rows={(kind === 'changed' ? check.changed : check[kind]?.map((row) => ({ row }))) ?? []}
      keys={keys}
    />
  ))
