import { z } from 'zod'
import { type ListedHand, taskInput } from '../hands'
import type { Run, RunDetail } from '../runs'
import { args, defineCommand } from './define'

const tasks = { group: 'Tasks', effects: [] } as const
const ofRun = { ...tasks, args: args({ id: z.string().min(1).describe("A run's id.") }), positional: ['id'] } as const
const RUN_STATUSES = ['pending', 'needs_approval', 'running', 'completed', 'failed', 'cancelled'] as const

export const handCommands = {
  listHands: defineCommand({
    ...tasks,
    summary: 'Lists the Hands, each with its status, its manifest and the names of its inputs.',
    args: args({}),
    result: z.array(z.custom<ListedHand>()),
    verb: 'list',
  }),
  execHand: defineCommand({
    ...tasks,
    summary: 'Runs a Hand in the current Space, and gives its output.',
    args: args({ name: z.string().min(1), input: taskInput.default({}) }),
    positional: ['name', 'input'],
    result: z.unknown(),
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
    result: z.array(z.custom<Run>()),
    verb: 'runs list',
  }),
  showRun: defineCommand({
    ...ofRun,
    summary: 'Gives a run with its input, its log and its result.',
    result: z.custom<RunDetail>(),
    verb: 'runs show',
  }),
  stopRun: defineCommand({
    ...ofRun,
    summary: 'Stops a run, and gives it once it has ended.',
    result: z.custom<Run>(),
    effects: ['manages'],
    verb: 'runs stop',
  }),
}
