import { z } from 'zod'
import { channelInfo } from './alerts'
import type { ErrorData } from './errors'

const YEAR = 366 * 86_400

/** When something runs. Spread it into a schema, and pass what that gives through `checkTiming`. */
export const timingShape = {
  interval: z.number().min(1).max(YEAR).optional().describe('Seconds from one run to the next.'),
  cron: z.string().trim().min(1).max(200).optional().describe('In place of interval, such as "0 9 * * MON-FRI".'),
  timezone: z.string().trim().min(1).max(100).optional().describe("Such as Asia/Shanghai. The system's by default."),
}
export const timingSchema = z.object(timingShape)
export type Timing = z.infer<typeof timingSchema>

/** Where a monitor or a scheduled task stands with the scheduler. */
const jobState = z.object({
  activity: z.enum(['idle', 'queued', 'running', 'waiting']),
  paused: z.boolean(),
  /** There is none while it, or everything, is paused. */
  nextAt: z.string().optional(),
  /** How many runs in a row have failed. */
  failures: z.number(),
})
export type JobState = z.infer<typeof jobState>

/** How a schedule's run ended. It is `partial` if some of its pages or files failed. */
export const scheduleOutcome = z.object({
  status: z.enum(['completed', 'partial', 'failed', 'cancelled']),
  time: z.string(),
  runId: z.string().optional(),
  error: z.custom<ErrorData>().optional(),
})
export type ScheduleOutcome = z.infer<typeof scheduleOutcome>

/** What a run waits for. */
const scheduleWait = z.object({
  for: z.enum(['sign_in', 'hand_off', 'approval']),
  /** The sign-in page. */
  url: z.string().optional(),
  tabId: z.string().optional(),
  /** What the person is asked to do. */
  message: z.string().optional(),
})
export type ScheduleWait = z.infer<typeof scheduleWait>

export const scheduleSummary = z.object({
  id: z.string(),
  name: z.string(),
  template: z.string().optional(),
  hand: z.string().optional(),
  spaceId: z.string(),
  /** A Space that was deleted has no name. */
  space: z.string().optional(),
  ...timingShape,
  ...jobState.shape,
  /** The run under way. */
  runId: z.string().optional(),
  waiting: scheduleWait.optional(),
  last: scheduleOutcome.optional(),
  /** When the last run that succeeded began. */
  lastSuccess: z.string().optional(),
  notify: z.array(channelInfo),
})
export type ScheduleSummary = z.infer<typeof scheduleSummary>

export const scheduleDetail = scheduleSummary.extend({
  /** Its passwords are masked. */
  input: z.record(z.string(), z.unknown()),
  paths: z.array(z.string()),
  risky: z.array(z.object({ action: z.string(), target: z.string() })),
})
export type ScheduleDetail = z.infer<typeof scheduleDetail>
