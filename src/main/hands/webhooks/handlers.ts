import type { webhookCommands } from '../../../shared/commands/webhooks'
import type { Handlers } from '../../commands/call'
import type { Webhooks } from './webhooks'

export const webhookHandlers = (webhooks: Webhooks): Handlers<keyof typeof webhookCommands> => ({
  addWebhook: (args, call) => webhooks.add(args, call),
  listWebhooks: (_args, call) => webhooks.list(call),
  renewWebhook: ({ id }, call) => webhooks.renew(id, call),
  removeWebhook: ({ id }, call) => webhooks.remove(id, call),
  setWebhookAddress: (address) => webhooks.moveTo(address),
})
