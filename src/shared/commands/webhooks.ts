import { z } from 'zod'
import { taskArguments } from '../hands'
import { DEFAULT_RATE, newWebhook, webhookAddress, webhookInfo } from '../webhooks'
import { args, defineCommand } from './define'

const webhooks = { group: 'Tasks', effects: ['manages'], only: 'terminal', helper: false } as const
const id = z.string().trim().min(1).describe("A webhook's id or its name.")
const byId = { ...webhooks, args: args({ id }), positional: ['id'] } as const

export const webhookCommands = {
  addWebhook: defineCommand({
    ...webhooks,
    summary: 'Saves a task that an HTTP request can start in the current Space, and gives its address and its token.',
    args: args({
      ...taskArguments,
      name: z.string().trim().min(1).max(200).optional(),
      open: z
        .array(z.string().trim().min(1).max(200))
        .max(100)
        .default([])
        .describe('The inputs that a request may set.'),
      rate: z.int().min(1).max(600).default(DEFAULT_RATE).describe('Requests a minute.'),
    }),
    result: newWebhook,
    verb: 'webhook add',
  }),
  listWebhooks: defineCommand({
    ...webhooks,
    summary: 'Lists the webhooks, without their tokens.',
    args: args({}),
    result: z.array(webhookInfo),
    effects: [],
    verb: 'webhook list',
  }),
  renewWebhook: defineCommand({
    ...byId,
    summary: 'Gives a webhook a new token, and ends the old one.',
    result: newWebhook,
    verb: 'webhook renew',
  }),
  removeWebhook: defineCommand({
    ...byId,
    summary: 'Removes a webhook, and stops its runs.',
    result: z.void(),
    verb: 'webhook remove',
  }),
  setWebhookAddress: defineCommand({
    ...webhooks,
    summary: 'Changes where webhooks listen, and gives that. It is 127.0.0.1 until changed.',
    args: args(webhookAddress.partial().shape),
    result: webhookAddress,
    verb: 'webhook address',
  }),
}
