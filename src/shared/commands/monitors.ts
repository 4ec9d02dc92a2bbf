import { z } from 'zod'
import { check, monitorDetail, monitorSummary, preview } from '../monitor-checks'
import { monitorShape, watchShape } from '../monitors'
import { args, defineCommand, filePath } from './define'
import { fileCommands } from './files'

const monitors = { group: 'Monitors', effects: [] } as const
const manages = { effects: ['manages'] } as const
const FILE_TIMEOUT = 120
const MAX_PASTED_CHARS = 5_000_000

const id = z.string().trim().min(1).describe("A monitor's id or its name.")
const byId = { ...monitors, args: args({ id }), positional: ['id'] } as const
const oneOrAll = {
  ...byId,
  ...manages,
  args: args({ id: id.optional(), all: z.boolean().default(false).describe('Every monitor, in place of an id.') }),
  result: z.array(monitorSummary),
} as const
const { url: _, name: __, ...settings } = monitorShape

/** Each setting may be left as it is, replaced, or taken away with `null`. */
const changes = Object.fromEntries(Object.entries(monitorShape).map(([key, schema]) => [key, schema.nullish()])) as {
  [Key in keyof typeof monitorShape]: z.ZodOptional<z.ZodNullable<(typeof monitorShape)[Key]>>
}

export const monitorCommands = {
  addMonitor: defineCommand({
    ...monitors,
    ...manages,
    summary: 'Saves a monitor, which watches a page in the current Space from now on.',
    args: args(monitorShape),
    positional: ['url'],
    result: monitorSummary,
    verb: 'monitor add',
    timeout: Infinity,
  }),
  listMonitors: defineCommand({
    ...monitors,
    summary: 'Lists the monitors, each with its last result and its next check.',
    args: args({}),
    result: z.array(monitorSummary),
    verb: 'monitor list',
  }),
  showMonitor: defineCommand({
    ...byId,
    summary: 'Gives a monitor with all its settings.',
    result: monitorDetail,
    verb: 'monitor show',
  }),
  checkMonitor: defineCommand({
    ...byId,
    ...manages,
    summary: 'Checks a monitor now, and gives what it found.',
    result: check,
    verb: 'monitor check',
    timeout: Infinity,
  }),
  monitorHistory: defineCommand({
    ...byId,
    summary: "Gives a monitor's checks, the newest first.",
    args: args({
      id,
      limit: z.int().min(1).default(100),
      before: z.int().optional().describe('Only checks older than the one with this checkId.'),
      unchanged: z.boolean().default(true).describe('Include the checks that found no change.'),
    }),
    result: z.array(check),
    verb: 'monitor history',
  }),
  showMonitorCheck: defineCommand({
    ...byId,
    summary: 'Gives one check with its differences and pictures.',
    args: args({ id, checkId: z.int().optional().describe('The last change unless given.') }),
    positional: ['id', 'checkId'],
    result: check,
    verb: 'monitor diff',
  }),
  monitorValues: defineCommand({
    ...byId,
    summary: 'Gives the numbers that a monitor has read, the oldest first.',
    result: z.array(z.object({ at: z.string(), value: z.number() })),
    verb: 'monitor values',
  }),
  markMonitorRead: defineCommand({
    ...oneOrAll,
    summary: "Marks a monitor's alerts as seen.",
    verb: 'monitor read',
  }),
  editMonitor: defineCommand({
    ...byId,
    ...manages,
    summary: 'Changes the settings that are given, and takes away those that are null.',
    args: args({ id, ...changes }),
    result: monitorSummary,
    verb: 'monitor edit',
    timeout: Infinity,
  }),
  pauseMonitor: defineCommand({
    ...oneOrAll,
    summary: "Stops a monitor's checks until it is resumed.",
    verb: 'monitor pause',
  }),
  resumeMonitor: defineCommand({
    ...oneOrAll,
    summary: 'Lets a paused monitor go on.',
    verb: 'monitor resume',
  }),
  resetMonitor: defineCommand({
    ...byId,
    ...manages,
    summary: "Forgets a monitor's baseline, so that its next check takes a new one, and allows its login task again.",
    result: monitorSummary,
    verb: 'monitor reset',
  }),
  removeMonitor: defineCommand({
    ...byId,
    ...manages,
    summary: 'Deletes a monitor with its history.',
    result: z.void(),
    verb: 'monitor remove',
  }),
  previewMonitor: defineCommand({
    ...monitors,
    summary: 'Loads a page twice, and gives what a monitor would watch and what changes by itself. It saves nothing.',
    args: args(watchShape),
    positional: ['url'],
    result: preview,
    effects: ['reads'],
    verb: 'monitor preview',
    timeout: FILE_TIMEOUT,
  }),
  exportMonitorHistory: defineCommand({
    ...byId,
    summary: "Saves a monitor's history as CSV, Excel or JSON, by the name of the file.",
    args: args({ id, path: filePath }),
    positional: ['id', 'path'],
    result: z.object({ path: z.string(), rows: z.number() }),
    paths: { path: 'write' },
    verb: 'monitor export',
    timeout: FILE_TIMEOUT,
  }),
  importMonitors: defineCommand({
    ...monitors,
    ...manages,
    summary: 'Saves a monitor for each address in a text, CSV or Excel file, with the settings that are given.',
    args: args({
      path: filePath.optional(),
      text: z.string().max(MAX_PASTED_CHARS).optional().describe('Addresses, one a line, in place of a file.'),
      encoding: fileCommands.readRows.args.shape.encoding,
      ...settings,
    }),
    positional: ['path'],
    /** `skipped` are the addresses that this Space watches in that way already. */
    result: z.object({ added: z.array(monitorSummary), skipped: z.array(z.string()) }),
    paths: { path: 'read' },
    verb: 'monitor import',
    timeout: Infinity,
  }),
}
