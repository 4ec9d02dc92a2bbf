/** What the window asks about approvals, grants and who is in control, where no command does it. */
export const gateRequests = {}

export type GateAnswers = Record<never, never>
