import type { Noise } from '../../../shared/monitor-checks'
import { type MonitorInput, monitorShape } from '../../../shared/monitors'
import { call } from '../../bridge'
import type { Draft } from './draft'
import { noiseName } from './use-preview'

function ignoring(input: MonitorInput, noise: Noise[]): MonitorInput {
  const joined = (kind: 'ignore' | 'ignoreText'): string[] | undefined => {
    const all = new Set([...(input[kind] ?? []), ...noise.flatMap((one) => one[kind] ?? [])])
    return all.size > 0 ? [...all] : undefined
  }
  return { ...input, ignore: joined('ignore'), ignoreText: joined('ignoreText') }
}

/** Gives the monitor's id. */
export async function save({ id, spaceId, heeded }: Draft, given: MonitorInput, noise: Noise[]): Promise<string> {
  const input = ignoring(
    given,
    noise.filter((one) => !heeded.includes(noiseName(one))),
  )
  if (!id) return (await call('addMonitor', input, spaceId)).id
  const settings = Object.keys(monitorShape).map((name) => [name, Reflect.get(input, name) ?? null])
  return (await call('editMonitor', { ...Object.fromEntries(settings), id }, spaceId)).id
}
