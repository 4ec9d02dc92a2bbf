import { HandError } from '../../shared/errors'
import type { SheetRow } from './sheet'
import type { StoredRow } from './store'

const isSettled = ({ state }: StoredRow): boolean => state === 'done' || state === 'unknown'

function refuse(cause: string): never {
  throw new HandError('invalid_input', `The file has changed: ${cause}`, {
    field: 'keptRows',
    remedy: 'Undo that change, or resume with the rows as they were kept (--kept-rows).',
  })
}

/**
 * The rows of a file as it is now, each with the state that it had. They are known by their values, and not by their
 * place. Rows that were submitted and have left the file come last, so that they are still known if they come back.
 */
export function reconcile(kept: StoredRow[], now: Omit<SheetRow, 'given'>[]): StoredRow[] {
  const before = Map.groupBy(kept.toReversed(), ({ key }) => key)
  const after = Map.groupBy(now, ({ key }) => key)
  for (const [key, twins] of before) {
    const left = after.get(key)?.length ?? 0
    const sent = twins.find(isSettled)
    if (sent && left > 0 && left < twins.length && !twins.every(isSettled))
      refuse(`it has fewer rows like row ${sent.row}, and nothing tells whether those that ran were taken out.`)
  }
  let firstNew: number | undefined
  const rows = now.map(({ key, cells }, index): StoredRow => {
    const known = before.get(key)?.pop()
    if (!known) firstNew ??= index + 1
    return { state: 'pending', acted: false, ...known, key, cells, row: index + 1 }
  })
  const gone = [...before.values()].flat().filter(isSettled)
  const sent = gone.find(({ acted }) => acted)
  if (sent && firstNew)
    refuse(`what was submitted as row ${sent.row} is gone, and row ${firstNew} is new and may be the same one.`)
  return [...rows, ...gone.map((row, index) => ({ ...row, row: rows.length + index + 1 }))]
}
