import { monitorCommands } from '../../shared/commands/monitors'
import { HandError } from '../../shared/errors'
import type { Handlers } from '../commands/call'
import { Monitors } from '../monitors/monitors'
import type { ScheduleParts } from './schedules'

function refuse(): never {
  throw new HandError('setup_needed', 'This build has no monitors.')
}

/** Builds the monitors. */
export function composeMonitors(_parts: ScheduleParts) {
  const refusals: unknown = Object.fromEntries(Object.keys(monitorCommands).map((name) => [name, refuse]))
  const handlers = refusals as Handlers<keyof typeof monitorCommands>
  return { parts: { monitors: new Monitors() }, handlers, start() {}, shutDown() {} }
}
