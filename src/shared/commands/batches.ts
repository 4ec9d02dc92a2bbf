import { z } from 'zod'
import { batch, batchRow, cells, fault, mapping, MAX_BATCH_ROWS, rowState } from '../batches'
import { args, defineCommand, filePath } from './define'
import { fileCommands } from './files'

const tasks = { group: 'Tasks', effects: [] } as const
const id = z.string().min(1).describe("A batch's id.")
const { encoding, delimiter, header, sheet } = fileCommands.readRows.args.shape

const source = {
  task: z.string().min(1).describe("A template's id, or a Hand's name."),
  rows: z.union([filePath, z.array(cells)]).describe('A CSV, Excel or JSON file, or the rows themselves.'),
  columns: mapping.default({}).describe('{ parameter: column }, where their names differ. "" is no column.'),
  input: cells.default({}).describe('The values of parameters that have no column.'),
  encoding,
  delimiter,
  header,
  sheet,
}
const start = {
  again: z.boolean().default(false).describe('Runs also the rows that another batch has submitted.'),
  background: z.boolean().default(false).describe('Returns once it has begun, and goes on without this caller.'),
}
const reading = { positional: ['task', 'rows'], paths: { rows: 'read' } } as const

export const batchCommands = {
  runForEachRow: defineCommand({
    ...tasks,
    ...reading,
    summary: 'Runs a template or a Hand for each row, as one batch that can be resumed. It fails unless all are done.',
    args: args({ ...source, ...start }),
    result: batch,
    effects: ['starts'],
    verb: 'batch run',
    timeout: Infinity,
  }),
  checkRows: defineCommand({
    ...tasks,
    ...reading,
    summary: 'Tells which column each parameter would get, and which rows have faults. It runs nothing.',
    args: args(source),
    result: z.object({
      columns: z.array(z.string()),
      mapping,
      total: z.number(),
      sample: z.array(cells),
      faults: z.array(fault),
    }),
    verb: 'batch check',
    timeout: 120,
  }),
  resumeBatch: defineCommand({
    ...tasks,
    summary: "Reads a batch's file again, and runs the rows that are pending or have failed.",
    args: args({
      id,
      keptRows: z.boolean().default(false).describe('Takes the rows as they were last read, and not the file.'),
      ...start,
    }),
    positional: ['id'],
    result: batch,
    effects: ['starts'],
    verb: 'batch resume',
    timeout: Infinity,
  }),
  listBatches: defineCommand({
    ...tasks,
    summary: 'Lists the batches that this caller may see, newest first.',
    args: args({ task: z.string().optional().describe('Only those of this template or Hand.') }),
    result: z.array(batch),
    verb: 'batch list',
  }),
  showBatch: defineCommand({
    ...tasks,
    summary: 'Gives a batch with its rows, each with its state and its result.',
    args: args({
      id,
      state: rowState.optional().describe('Only the rows in this state.'),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(MAX_BATCH_ROWS).default(100),
    }),
    positional: ['id'],
    result: batch.extend({ offset: z.number(), rows: z.array(batchRow) }),
    verb: 'batch show',
  }),
  markRow: defineCommand({
    ...tasks,
    summary: 'Settles a row whose outcome is unknown, or `all` of them: it is done, or is to be run again.',
    args: args({ id, row: z.union([z.int().min(1), z.literal('all')]), outcome: z.enum(['done', 'again']) }),
    positional: ['id', 'row', 'outcome'],
    result: batch,
    effects: ['manages'],
    only: 'terminal',
    verb: 'batch mark',
  }),
  exportBatch: defineCommand({
    ...tasks,
    summary: "Writes a batch's rows to a file, with each one's state and result beside its columns.",
    args: args({ id, path: filePath }),
    positional: ['id', 'path'],
    result: z.object({ path: z.string(), rows: z.number() }),
    paths: { path: 'write' },
    verb: 'batch export',
    timeout: 120,
  }),
  removeBatch: defineCommand({
    ...tasks,
    summary: 'Forgets a batch, and so which rows it has submitted.',
    args: args({ id }),
    positional: ['id'],
    result: z.void(),
    effects: ['manages'],
    only: 'terminal',
    verb: 'batch remove',
  }),
}
