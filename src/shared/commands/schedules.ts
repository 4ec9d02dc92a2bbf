import { z } from 'zod'
import { channelAddress, channelInfo, channelName, notify } from '../alerts'
import { taskArguments, taskInput } from '../hands'
import { scheduleDetail, scheduleSummary, timingShape } from '../schedules'
import { args, defineCommand } from './define'

const address = channelAddress.describe('Its address, such as { "slack": url }.')
const namedChannel = { group: 'Monitors', args: args({ name: channelName }), positional: ['name'] } as const
const channelChange = { effects: ['manages'], only: 'terminal', helper: false } as const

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

const id = z.string().trim().min(1).describe("A schedule's id or its name.")
const settings = { ...timingShape, name: z.string().trim().min(1).max(200).optional(), notify: notify.optional() }
const byId = { group: 'Tasks', effects: ['manages'], args: args({ id }), positional: ['id'] } as const
const oneOrAll = {
  ...byId,
  args: args({ id: id.optional(), all: z.boolean().default(false).describe('Every schedule, in place of an id.') }),
  result: z.array(scheduleSummary),
} as const

export const taskScheduleCommands = {
  addSchedule: defineCommand({
    group: 'Tasks',
    summary: 'Saves a template or a Hand with its input, to run by itself in the current Space.',
    args: args({ ...taskArguments, ...settings }),
    result: scheduleSummary,
    effects: ['manages'],
    verb: 'schedule add',
  }),
  listSchedules: defineCommand({
    group: 'Tasks',
    summary: 'Lists the schedules, each with its last result and its next time.',
    args: args({}),
    result: z.array(scheduleSummary),
    effects: [],
    verb: 'schedule list',
  }),
  showSchedule: defineCommand({
    ...byId,
    summary: 'Gives a schedule with its input and what it was approved to do.',
    result: scheduleDetail,
    effects: [],
    verb: 'schedule show',
  }),
  editSchedule: defineCommand({
    ...byId,
    summary: 'Changes a schedule, which is then approved again. What is left out stays as it is.',
    args: args({ id, input: taskInput.optional().describe('The whole new input of its task.'), ...settings }),
    result: scheduleSummary,
    verb: 'schedule edit',
  }),
  runSchedule: defineCommand({
    ...byId,
    summary: 'Runs a schedule now, or has a run that waits for a sign-in try again, and gives its result.',
    result: z.unknown(),
    verb: 'schedule run',
    timeout: Infinity,
  }),
  pauseSchedule: defineCommand({
    ...oneOrAll,
    summary: 'Keeps a schedule from starting by itself. A run under way goes on.',
    verb: 'schedule pause',
  }),
  resumeSchedule: defineCommand({
    ...oneOrAll,
    summary: 'Ends the pause of a schedule. If it has missed its time, it runs once.',
    verb: 'schedule resume',
  }),
  removeSchedule: defineCommand({
    ...byId,
    summary: 'Removes a schedule, and stops a run of it that is under way.',
    result: z.void(),
    verb: 'schedule remove',
  }),
}

export const schedulerCommands = {
  pauseAll: defineCommand({
    group: 'Monitors',
    summary: 'Holds all monitors and schedules, over restarts too, or with `false` lets them go on.',
    args: args({ paused: z.boolean().default(true) }),
    positional: ['paused'],
    result: z.void(),
    effects: ['manages'],
    only: 'terminal',
    helper: false,
  }),
}

export const scheduleCommands = { ...taskScheduleCommands, ...schedulerCommands, ...channelCommands }
