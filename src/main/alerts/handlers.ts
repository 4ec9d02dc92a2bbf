import type { channelCommands } from '../../shared/commands/schedules'
import { HandError, messageOf } from '../../shared/errors'
import type { Handlers } from '../commands/call'
import type { Alerts } from './alerts'

export function channelHandlers(alerts: Alerts): Handlers<keyof typeof channelCommands> {
  const { channels } = alerts
  return {
    listChannels: () => channels.list(),
    setChannel: ({ name, input }) => alerts.setChannel(name, input),
    removeChannel: ({ name }) => alerts.removeChannel(channels.get(name).id),
    retryChannel: ({ name }) => alerts.retry(channels.get(name).id),
    async testChannel({ name, input }, { deadline }) {
      const address = name === undefined ? input : channels.addressOf(channels.get(name).id)
      if (!address || (input && name !== undefined))
        throw new HandError('invalid_input', "Give either a channel's name or an address.")
      await alerts.test(address, deadline.signal).catch((error: unknown) => {
        throw new HandError('setup_needed', `The test was not delivered. ${messageOf(error)}`, {
          remedy: "Check the channel's address and credentials, and the network.",
        })
      })
    },
  }
}
