/** What the window asks about Hands, where no command does it. */
export const handRequests = {}

export type HandAnswers = Record<never, never>
