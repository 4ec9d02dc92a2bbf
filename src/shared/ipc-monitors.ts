/** What the window asks about monitors, where no command does it. */
export const monitorRequests = {}

export type MonitorAnswers = Record<never, never>
