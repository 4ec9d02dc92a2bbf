import { z } from 'zod'
import { args, defineCommand } from './define'

const control = { group: 'Spaces', result: z.void(), duringTakeOver: true } as const
const HAND_OFF_TIMEOUT = 3600

export const controlCommands = {
  handOffTaskSpace: defineCommand({
    ...control,
    summary: 'Calls the person to the current Space, as for a code or a captcha, and returns when they hand it back.',
    args: args({ message: z.string().trim().min(1).max(2000).describe('What they should do.') }),
    positional: ['message'],
    effects: ['acts'],
    verb: 'space hand-off',
    timeout: HAND_OFF_TIMEOUT,
  }),
  waitForControl: defineCommand({
    ...control,
    summary: 'Waits until the person who has taken over the current Space hands it back.',
    args: args({}),
    effects: [],
    verb: 'space wait',
    timeout: Infinity,
  }),
}
