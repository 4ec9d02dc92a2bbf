/** What the window asks about schedules, where no command does it. */
export const scheduleRequests = {}

export type ScheduleAnswers = Record<never, never>
