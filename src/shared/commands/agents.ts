import { z } from 'zod'
import { args, defineCommand } from './define'
import { readCommands } from './read'

const internal = { group: 'Read', effects: ['reads'], verb: false, helper: false } as const

/** What the answers of MCP tools are made of. */
export const agentCommands = {
  callWithNews: defineCommand({
    ...internal,
    summary:
      'Calls a command, then tells briefly what has changed since the last snapshot or the last such answer, or how a new page starts.',
    args: args({ name: z.string(), input: z.unknown() }),
    result: z.object({ outcome: z.unknown(), news: z.string().optional() }),
    unlogged: true,
    timeout: Infinity,
  }),
  takePicture: defineCommand({
    ...internal,
    summary: 'Gives a picture of the page, at one pixel for each CSS pixel.',
    args: readCommands.captureScreenshot.args.omit({ path: true }),
    result: z.object({ jpegBase64: z.string(), width: z.number(), height: z.number() }),
  }),
}
