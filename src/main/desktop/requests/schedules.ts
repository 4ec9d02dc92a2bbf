import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function scheduleRequests(_scene: Scene) {
  return {} satisfies Partial<RequestHandlers>
}
