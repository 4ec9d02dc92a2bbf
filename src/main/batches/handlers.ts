import type { BatchRow, Cells } from '../../shared/batches'
import type { batchCommands } from '../../shared/commands/batches'
import { isRecord } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import type { Handlers } from '../commands/call'
import { writeRows } from '../files/rows'
import { realPath } from '../gate/paths'
import type { Batches } from './batches'
import type { BatchStore } from './store'

const SAMPLE_ROWS = 5

function outcomeOf({ state, error, result }: BatchRow): Cells {
  if (!isRecord(result)) return { status: state, error, ...(result !== undefined && { result }) }
  const { values, ...rest } = result
  const parts = Object.entries(isRecord(values) ? { ...rest, ...values } : result)
  return { status: state, error, ...Object.fromEntries(parts.map(([name, value]) => [`result.${name}`, value])) }
}

/** Each row's cells, and then its outcome under names that none of its columns has. */
function withOutcomes(rows: BatchRow[]): Cells[] {
  const taken = new Set(rows.flatMap(({ cells }) => Object.keys(cells).map((name) => name.toLowerCase())))
  const free = (name: string): string => (taken.has(name.toLowerCase()) ? free(`batch.${name}`) : name)
  return rows.map((row) => ({
    ...row.cells,
    ...Object.fromEntries(Object.entries(outcomeOf(row)).map(([name, value]) => [free(name), value])),
  }))
}

export const batchHandlers = (batches: Batches, store: BatchStore): Handlers<keyof typeof batchCommands> => ({
  runForEachRow: (args, call) => batches.start(args, call),
  resumeBatch: (args, call) => batches.resume(args, call),
  async checkRows(args, call) {
    const { rows, ...found } = (await batches.check(args, call)).sheet
    return { ...found, total: rows.length, sample: rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells) }
  },
  listBatches: ({ task }, call) =>
    batches
      .list(call)
      .filter((batch) => batch.task === (task ?? batch.task))
      .map((batch) => batches.describe(batch)),
  showBatch: ({ id, ...page }, call) => ({
    ...batches.describe(batches.find(id, call)),
    offset: page.offset,
    rows: batches.rows(id, page),
  }),
  markRow({ id, row, outcome }, call) {
    const batch = batches.find(id, call)
    call.subject = `${id} ${row} ${outcome}`
    batches.mark(batch, row, outcome)
    return batches.describe(batch)
  },
  async exportBatch({ id, path }, call) {
    batches.find(id, call)
    // Some disks take no notice of case.
    const plain = (file: string): string => realPath(file).toLowerCase()
    if (store.list().some((batch) => batch.path && plain(batch.path) === plain(path)))
      throw new HandError('invalid_input', `${path} is the input of a batch.`, { remedy: 'Choose another name.' })
    return { path, rows: await writeRows(path, withOutcomes(batches.rows(id)), { signal: call.deadline.signal }) }
  },
  removeBatch({ id }, call) {
    batches.requireIdle(batches.find(id, call).id)
    store.remove(id)
  },
})
