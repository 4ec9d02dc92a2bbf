import { createHash } from 'node:crypto'
import type { MonitorInput } from '../../shared/monitors'
import type { CallContext } from '../commands/call'
import type { MonitorParts } from './parts'
import type { MonitorRecord } from './store'

/** Monitors of one Space with the same task share its one try, or twenty of them would lock the account. */
const keyOf = ({ input, authority }: MonitorRecord): string =>
  createHash('sha256')
    .update(JSON.stringify([authority.spaceId, input.login]))
    .digest('hex')

/** The tasks that sign monitors in again. Each is tried once, and not again until a lapse has been seen to end. */
export class Logins {
  readonly #underWay = new Map<string, Promise<unknown>>()

  constructor(private readonly parts: Pick<MonitorParts, 'hands' | 'store'>) {}

  /** Says whether the task has run, and throws if it failed. */
  async attempt(
    record: MonitorRecord,
    task: NonNullable<MonitorInput['login']>,
    context: CallContext,
  ): Promise<boolean> {
    const key = keyOf(record)
    let running = this.#underWay.get(key)
    // It is noted first, so that not even a crash leads to a second try.
    if (!running && this.parts.store.tryLogin(key)) {
      const options = {
        trigger: 'schedule',
        timezone: record.input.timezone,
        approvedVersion: record.loginVersion,
      } as const
      running = this.parts.hands.run(task, context, options).finally(() => this.#underWay.delete(key))
      this.#underWay.set(key, running)
    }
    await running
    return running !== undefined
  }

  allow(record: MonitorRecord): void {
    if (record.input.login) this.parts.store.allowLogin(keyOf(record))
  }
}
