import { z } from 'zod'
import { taskInput } from '../hands'
import { args, defineCommand } from './define'

export const handCommands = {
  execHand: defineCommand({
    group: 'Tasks',
    summary: 'Runs a Hand in the current Space, and gives its output.',
    args: args({ name: z.string().min(1), input: taskInput.default({}) }),
    positional: ['name', 'input'],
    result: z.unknown(),
    effects: [],
    verb: 'exec',
    timeout: Infinity,
  }),
}
