import type { ScheduleParts } from './schedules'

/** Builds the monitors. */
export function composeMonitors(_parts: ScheduleParts) {
  return { parts: {}, handlers: {}, start() {}, shutDown() {} }
}
