import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function gateRequests(_scene: Scene) {
  return {} satisfies Partial<RequestHandlers>
}
