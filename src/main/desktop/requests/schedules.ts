import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function scheduleRequests({ alerts, announce }: Scene) {
  alerts.events.on('changed', () => announce('alerts'))
  return {} satisfies Partial<RequestHandlers>
}
