import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function scheduleRequests({ alerts, schedules, scheduler, announce }: Scene) {
  alerts.events.on('changed', () => announce('alerts'))
  schedules.events.on('changed', () => announce('schedules'))
  return { areAllPaused: () => scheduler.paused } satisfies Partial<RequestHandlers>
}
