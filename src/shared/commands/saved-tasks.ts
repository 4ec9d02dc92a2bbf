import { z } from 'zod'
import type { ListedTask, SavedTask, StoredTask, TaskVersion } from '../saved-tasks'
import { callerKind } from '../spaces'
import { args, defineCommand } from './define'

const reading = { group: 'Keep', effects: [] } as const
const changing = { group: 'Keep', effects: ['manages'] } as const

const id = z.string().min(1).describe("The task's id.")
const version = z.int().min(1)
// A task's steps are commands, so its check can't stand in the catalogue.
const given = z.record(z.string(), z.unknown()).describe('{ id, title, parameters, steps }.')

const about = { version, savedAt: z.string(), savedBy: callerKind, note: z.string().optional(), stepCount: z.int() }
const head = { id: z.string(), title: z.string(), parameters: z.array(z.looseObject({ name: z.string() })) }
const task: z.ZodType<SavedTask> = z.object({
  format: z.literal(1),
  ...head,
  steps: z.array(z.looseObject({ action: z.string() })),
})
const listed: z.ZodType<ListedTask> = z.object({ ...head, ...about, owner: callerKind })
const stored: z.ZodType<StoredTask> = z.object({ task, ...about, owner: callerKind })
const versions: z.ZodType<TaskVersion[]> = z.array(z.object(about))

const keeping = {
  id,
  params: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))
    .default({})
    .describe("With { who: 'Ada' }, what was entered as Ada becomes the parameter who."),
  title: z.string().optional(),
  startAt: z.string().min(1).optional().describe('Leave out all before an address with this in it was last opened.'),
}
const kept = z.object({
  id: z.string(),
  version,
  parameters: z.array(z.object({ name: z.string(), type: z.string().optional() })),
  steps: z.array(z.string()),
  leftOut: z.array(z.string()).optional(),
})
const values = z.record(z.string(), z.unknown())

export const savedTaskCommands = {
  saveAsTemplate: defineCommand({
    ...changing,
    summary:
      "Keeps this script's navigations and actions so far, or an agent's calls before it, as a task that runTemplate plays.",
    args: args(keeping),
    positional: ['id'],
    result: kept,
    verb: false,
  }),
  saveRunAsTask: defineCommand({
    ...changing,
    summary: 'Keeps what a recent script did as a new task.',
    args: args({ runId: z.string().min(1), ...keeping }),
    positional: ['runId', 'id'],
    result: kept,
    verb: 'task keep',
  }),
  saveAgentsWork: defineCommand({
    ...changing,
    summary: 'Keeps what an agent last did in a Space as a new task.',
    args: args({ spaceId: z.string().min(1), ...keeping }),
    result: kept,
    space: false,
    only: 'person',
    verb: false,
    helper: false,
  }),
  playTaskSteps: defineCommand({
    group: 'Tasks',
    summary: 'Plays some steps of a task, saved or not, in the current tab.',
    args: args({
      task: given,
      input: values.default({}),
      values: values.default({}).describe('What the steps before have kept.'),
      from: z.int().min(0).default(0).describe('The first step, counted from 0 and from top to bottom.'),
      to: z.int().min(0).optional().describe("The last step. The task's last unless given."),
    }),
    positional: ['task'],
    result: z.object({
      url: z.string(),
      title: z.string(),
      values,
      skipped: z.array(z.object({ step: z.number(), error: z.string() })).optional(),
    }),
    effects: ['reads', 'starts'],
    verb: 'task play',
    timeout: Infinity,
  }),
  listTasks: defineCommand({
    ...reading,
    summary: 'Lists the saved tasks. runTemplate runs one.',
    args: args({}),
    result: z.array(listed),
    verb: 'task list',
  }),
  readTask: defineCommand({
    ...reading,
    summary: 'Gives a saved task with its steps.',
    args: args({ id, version: version.optional().describe('The latest unless given.') }),
    positional: ['id'],
    result: stored,
    verb: 'task show',
  }),
  saveTask: defineCommand({
    ...changing,
    summary: 'Saves a task, as a new version if its id is taken.',
    args: args({
      task: given,
      note: z.string().max(200).optional().describe('What the change is.'),
      after: z.int().min(0).optional().describe('Refuse unless this is still the latest version. 0 is for a new task.'),
    }),
    positional: ['task'],
    result: stored,
    verb: 'task save',
  }),
  listTaskVersions: defineCommand({
    ...reading,
    summary: 'Lists the versions of a saved task, newest first.',
    args: args({ id }),
    positional: ['id'],
    result: versions,
    verb: 'task versions',
  }),
  restoreTask: defineCommand({
    ...changing,
    summary: 'Saves an earlier version of a task as its latest.',
    args: args({ id, version }),
    positional: ['id', 'version'],
    result: stored,
    verb: 'task restore',
  }),
  removeTask: defineCommand({
    ...changing,
    summary: 'Deletes a saved task with all its versions.',
    args: args({ id }),
    positional: ['id'],
    result: z.void(),
    verb: 'task remove',
  }),
}
