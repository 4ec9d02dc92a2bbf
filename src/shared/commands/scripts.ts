import { z } from 'zod'
import { args, defineCommand } from './define'

export const scriptCommands = {
  runScript: defineCommand({
    group: 'Tasks',
    summary: 'Runs a script in the sandbox, as a recorded run.',
    args: args({ source: z.string(), name: z.string().default('script'), input: z.unknown().optional() }),
    positional: ['source'],
    result: z.unknown(),
    effects: ['starts'],
    verb: false,
    helper: false,
    timeout: Infinity,
  }),
}
