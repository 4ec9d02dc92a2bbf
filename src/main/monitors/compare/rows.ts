import { HandError } from '../../../shared/errors'
import type { ChangedRow, ListRow } from '../../../shared/monitor-checks'
import type { SeenRow } from '../../../shared/in-page/content'
import { isSameText, stilled } from '../../../shared/ticking'

export const MAX_ROWS = 50_000

export const keyOf = (row: ListRow, columns: readonly string[]): string =>
  JSON.stringify(columns.map((column) => stilled(row[column] ?? '').replaceAll(/\s+/g, ' ')))

const shownKey = (row: ListRow, columns: readonly string[]): string =>
  columns.map((column) => row[column] ?? '').join(' / ')

function changedCells(before: ListRow, after: ListRow): ChangedRow['cells'] {
  const differing = Object.entries(after).filter(([column, cell]) => !isSameText(before[column] ?? '', cell ?? ''))
  return Object.fromEntries(differing.map(([column, cell]) => [column, { old: before[column] ?? null, new: cell }]))
}

/**
 * The rows of all pages by their keys. A row that comes again on a later page was pushed there during the scan, and one
 * without a key, such as a total, can't be followed.
 */
export function byKey(pages: readonly SeenRow[][], columns: readonly string[]): Map<string, SeenRow> {
  const rows = new Map<string, SeenRow>()
  for (const page of pages) {
    const here = new Set<string>()
    for (const row of page) {
      if (!columns.some((column) => row.cells[column])) continue
      const key = keyOf(row.cells, columns)
      const twin = rows.get(key)
      if (twin && (here.has(key) || Object.keys(changedCells(twin.cells, row.cells)).length > 0)) {
        throw new HandError(
          'invalid_input',
          `Several rows have the key "${shownKey(row.cells, columns).slice(0, 200)}".`,
          {
            field: 'list.key',
            remedy: 'Choose a key that tells all rows apart. It may be several columns.',
          },
        )
      }
      here.add(key)
      rows.set(key, row)
    }
  }
  if (rows.size > MAX_ROWS) {
    const remedy = 'Watch fewer pages, or narrow the list on the site.'
    throw new HandError('invalid_input', `The list has more than ${MAX_ROWS} rows.`, { field: 'list', remedy })
  }
  return rows
}

export interface RowChanges {
  added: ListRow[]
  removed: ListRow[]
  changed: ChangedRow[]
}

export function compareRows(
  before: readonly ListRow[],
  after: readonly ListRow[],
  columns: readonly string[],
): RowChanges {
  const left = new Map(before.map((row) => [keyOf(row, columns), row]))
  const added: ListRow[] = []
  const changed: ChangedRow[] = []
  for (const row of after) {
    const key = keyOf(row, columns)
    const old = left.get(key)
    left.delete(key)
    const cells = old && changedCells(old, row)
    if (!cells) added.push(row)
    else if (Object.keys(cells).length > 0) changed.push({ key: shownKey(row, columns), row, cells })
  }
  return { added, removed: [...left.values()], changed }
}
