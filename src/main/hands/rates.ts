import { HandError } from '../../shared/errors'
import type { Manifest } from '../../shared/hands'
import type { Database } from '../storage/database'

type Limit = Manifest['rateLimit']

export class RateLimited extends HandError {
  constructor(
    cause: string,
    readonly retrySeconds: number,
  ) {
    super('rate_limited', `${cause} Try again in ${retrySeconds} s.`, {
      remedy: 'Wait until then, or raise the limit.',
    })
  }
}

/** Counts starts in a sliding window, on disk, so that a restart does not reset it. */
export class Rates {
  constructor(
    private readonly database: Database,
    private readonly now = Date.now,
  ) {}

  /** Throws if `name` has used up its limit. */
  check(name: string, limit: Limit, subject = `The Hand ${name}`): void {
    if (!limit) return
    const { maxRequests, windowSeconds } = limit
    const row = this.database
      .prepare('SELECT at FROM hand_starts WHERE hand = ? ORDER BY at DESC LIMIT 1 OFFSET ?')
      .get(name, maxRequests - 1)
    const seconds = row ? Math.ceil((Number(row.at) - this.now()) / 1000 + windowSeconds) : 0
    if (seconds <= 0) return
    const times = maxRequests === 1 ? 'once' : `${maxRequests} times`
    throw new RateLimited(`${subject} may run ${times} in ${windowSeconds} s.`, seconds)
  }

  /** The same, and it counts one more. */
  count(name: string, limit: Limit, subject?: string): void {
    if (!limit) return
    this.check(name, limit, subject)
    const now = this.now()
    this.database
      .prepare('DELETE FROM hand_starts WHERE hand = ? AND at <= ?')
      .run(name, now - limit.windowSeconds * 1000)
    this.database.prepare('INSERT INTO hand_starts VALUES (?, ?)').run(name, now)
  }
}
