import { z } from 'zod'
import { HAND_STATUSES, taskInput, TRIGGERS } from '../hands'
import { RUN_STATUSES } from '../runs'
import { args, defineCommand } from './define'

const tasks = { group: 'Tasks', effects: [] } as const
const ofRun = { ...tasks, args: args({ id: z.string().min(1).describe("A run's id.") }), positional: ['id'] } as const

// These name what a caller most needs of a ListedHand and a Run. The results have all their fields.
const failure = z.object({ code: z.string(), message: z.string(), remedy: z.string() })
const hand = z.object({
  name: z.string(),
  status: z.enum(HAND_STATUSES),
  description: z.string().optional(),
  input: z.array(z.string()).optional(),
  problem: failure.optional(),
})
const run = z.object({
  id: z.string(),
  name: z.string(),
  hand: z.string().optional(),
  trigger: z.enum(TRIGGERS).optional(),
  status: z.enum(RUN_STATUSES),
  waitingFor: z.string().optional(),
  spaceName: z.string(),
  startedAt: z.string(),
  endedAt: z.string().optional(),
  error: failure.optional(),
})
const logEntry = z.object({ time: z.string(), level: z.string(), message: z.string() })

export const handCommands = {
  listHands: defineCommand({
    ...tasks,
    summary: 'Lists the Hands, each with its status, its manifest and the names of its inputs.',
    args: args({}),
    result: z.array(hand),
    verb: 'list',
  }),
  execHand: defineCommand({
    ...tasks,
    summary: 'Runs a Hand in the current Space, and gives its output.',
    args: args({ name: z.string().min(1), input: taskInput.default({}) }),
    positional: ['name', 'input'],
    result: z.unknown(),
    effects: ['starts'],
    verb: 'exec',
    timeout: Infinity,
  }),
  listRuns: defineCommand({
    ...tasks,
    summary: 'Lists the runs that this caller may see, newest first.',
    args: args({
      hand: z.string().optional().describe('Only the runs of this Hand.'),
      status: z.enum(RUN_STATUSES).optional(),
      limit: z.int().min(1).max(500).default(20),
    }),
    result: z.array(run),
    verb: 'runs list',
  }),
  showRun: defineCommand({
    ...ofRun,
    summary: 'Gives a run with its input, its log and its result.',
    result: run.extend({ input: z.unknown(), log: z.array(logEntry), result: z.unknown().optional() }),
    verb: 'runs show',
  }),
  stopRun: defineCommand({
    ...ofRun,
    summary: 'Stops a run, and gives it once it has ended.',
    result: run,
    effects: ['manages'],
    verb: 'runs stop',
  }),
}
