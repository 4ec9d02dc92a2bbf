import { type MonitorInput, monitorShape } from '../../../shared/monitors'
import { call } from '../../bridge'
import { checkNow } from '../actions'
import { isInTrouble } from '../status'
import type { Draft } from './draft'

/** Gives the monitor's id. One that has yet to show that it works is checked at once. */
export async function save({ id, spaceId }: Draft, input: MonitorInput): Promise<string> {
  const everySetting = Object.fromEntries(
    Object.keys(monitorShape).map((name) => [name, Reflect.get(input, name) ?? null]),
  )
  const saved = await (id ? call('editMonitor', { ...everySetting, id }, spaceId) : call('addMonitor', input, spaceId))
  if (!saved.paused && (saved.status === 'new' || isInTrouble(saved))) checkNow(saved)
  return saved.id
}
