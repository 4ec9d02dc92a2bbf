import type { HandParts } from './hands'

/** Builds the scheduler, the alerts and the scheduled tasks. */
export function composeSchedules(_parts: HandParts) {
  return { parts: {}, handlers: {}, start() {}, shutDown() {} }
}

export type ScheduleParts = HandParts & ReturnType<typeof composeSchedules>['parts']
