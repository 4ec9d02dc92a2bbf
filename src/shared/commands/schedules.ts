import { z } from 'zod'
import { channelAddress, channelInfo, channelName } from '../alerts'
import { args, defineCommand } from './define'

const address = channelAddress.describe('Its address, such as { "slack": url }.')
const namedChannel = { group: 'Monitors', args: args({ name: channelName }), positional: ['name'] } as const
const channelChange = { effects: [], helper: false } as const

export const channelCommands = {
  listChannels: defineCommand({
    group: 'Monitors',
    summary: 'Lists the channels that alerts can go to, with what each has failed to deliver.',
    args: args({}),
    result: z.array(channelInfo),
    effects: [],
    verb: 'channel list',
  }),
  setChannel: defineCommand({
    ...namedChannel,
    ...channelChange,
    summary: 'Saves a channel for alerts, or gives one a new address.',
    args: args({ name: channelName, input: address }),
    result: channelInfo,
    verb: 'channel set',
  }),
  testChannel: defineCommand({
    ...namedChannel,
    ...channelChange,
    summary: 'Sends a test through a channel, or to an address, and fails unless the service took it.',
    args: args({ name: channelName.optional(), input: address.optional() }),
    result: z.void(),
    verb: 'channel test',
    timeout: 60,
  }),
  retryChannel: defineCommand({
    ...namedChannel,
    ...channelChange,
    summary: 'Tries now what a channel has yet to deliver, and clears its count of lost alerts.',
    result: z.void(),
    verb: 'channel retry',
  }),
  removeChannel: defineCommand({
    ...namedChannel,
    ...channelChange,
    summary: 'Removes a channel, with what it has yet to deliver.',
    result: z.void(),
    verb: 'channel remove',
  }),
}

export const scheduleCommands = { ...channelCommands }
