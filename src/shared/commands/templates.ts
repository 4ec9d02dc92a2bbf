import { z } from 'zod'
import { args, defineCommand } from './define'

export const templateCommands = {
  listTemplates: defineCommand({
    group: 'Tasks',
    summary: 'Lists the task templates and what each takes.',
    args: args({}),
    result: z.array(z.object({ id: z.string(), summary: z.string(), input: z.array(z.string()) })),
    effects: [],
    verb: 'template list',
  }),
  runTemplate: defineCommand({
    group: 'Tasks',
    summary: 'Runs a task template in a tab of its own, and gives its result.',
    args: args({ id: z.string(), input: z.record(z.string(), z.unknown()).default({}) }),
    positional: ['id', 'input'],
    result: z.unknown(),
    effects: ['starts'],
    verb: 'template run',
    timeout: Infinity,
  }),
}
