import { z } from 'zod'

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
export const jobState = z.object({
  activity: z.enum(['idle', 'queued', 'running', 'waiting']),
  paused: z.boolean(),
  /** Unix milliseconds. There is none while it, or everything, is paused. */
  nextAt: z.number().optional(),
  /** How many runs in a row have failed. */
  failures: z.number(),
})
export type JobState = z.infer<typeof jobState>
