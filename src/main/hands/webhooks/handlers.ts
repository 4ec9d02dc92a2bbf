import type { webhookCommands } from '../../../shared/commands/webhooks'
import type { Handlers } from '../../commands/call'
import type { Webhooks } from './webhooks'

export const webhookHandlers = (webhooks: Webhooks): Handlers<keyof typeof webhookCommands> => ({
  addWebhook: (args, call) => webhooks.add(args, call),
  listWebhooks: () => webhooks.list(),
  renewWebhook: ({ id }) => webhooks.renew(id),
  removeWebhook: ({ id }) => webhooks.remove(id),
  setWebhookAddress: (address) => webhooks.moveTo(address),
})
