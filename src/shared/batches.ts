// One task, run for each row of a file.
import { z } from 'zod'

export const MAX_BATCH_ROWS = 50_000

/** `unknown`: it has acted on the site and has not been seen to end. `failed`: it has not acted. */
const ROW_STATES = ['pending', 'running', 'done', 'failed', 'unknown'] as const
export const rowState = z.enum(ROW_STATES)
export type RowState = z.infer<typeof rowState>

export const cells = z.record(z.string(), z.unknown())
export type Cells = z.infer<typeof cells>

export const batchRow = z.object({
  /** From 1, below the header. */
  row: z.number(),
  state: rowState,
  cells,
  result: z.unknown().optional(),
  error: z.string().optional(),
})
export type BatchRow = z.infer<typeof batchRow>

/** By parameter: its column. */
export const mapping = z.record(z.string(), z.string())
export type Mapping = z.infer<typeof mapping>

export const batch = z.object({
  id: z.string(),
  /** A template's id, or a Hand's name. */
  task: z.string(),
  path: z.string().optional(),
  spaceId: z.string(),
  startedAt: z.string(),
  status: z.enum(['running', 'completed', 'unfinished']),
  /** Its run, while that is under way. */
  runId: z.string().optional(),
  /** Why its last run ended early. */
  problem: z.string().optional(),
  mapping,
  total: z.number(),
  counts: z.record(rowState, z.number()),
})
export type Batch = z.infer<typeof batch>

export const fault = z.object({ row: z.number().optional(), column: z.string().optional(), message: z.string() })
export type Fault = z.infer<typeof fault>

export const spellFault = ({ row, column, message }: Fault): string =>
  row === undefined ? message : `Row ${row}${column === undefined ? '' : `, column "${column}"`}: ${message}`
