import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function handRequests(_scene: Scene) {
  return {} satisfies Partial<RequestHandlers>
}
