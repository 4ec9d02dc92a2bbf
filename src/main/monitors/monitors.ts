import { Emitter } from '../../shared/emitter'
import type { MonitorSummary } from '../../shared/monitor-checks'

/** All monitors. */
export class Monitors {
  /** That monitor was added, removed, checked, paused or read. Without an id, any may have been. */
  readonly events = new Emitter<{ changed: [id?: string] }>()

  list(): MonitorSummary[] {
    return []
  }
}
