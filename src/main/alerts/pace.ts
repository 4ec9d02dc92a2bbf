import type { ChannelKind } from '../../shared/alerts'

const SECOND = 1000
const MINUTE = 60 * SECOND
const RETRY_AFTER = [3 * SECOND, 10 * SECOND, 30 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE]
const LONGEST_WAIT = 60 * MINUTE

/** How many messages each service takes in how long, with a margin. */
const RATES: Partial<Record<ChannelKind, [count: number, ms: number][]>> = {
  slack: [[1, 1.1 * SECOND]],
  feishu: [
    [5, 1.1 * SECOND],
    [100, 62 * SECOND],
  ],
  dingtalk: [[20, 62 * SECOND]],
  wecom: [[20, 62 * SECOND]],
}
const MOST_COUNTED = 100

/** When one channel may be tried next, on the steady clock. */
export class Pace {
  readonly #tries: number[] = []
  #failures = 0
  #step = 0
  #retryAt = 0
  #bannedUntil = 0

  /** How many tries in a row have failed. */
  get failures(): number {
    return this.#failures
  }

  nextAt(kind: ChannelKind): number {
    const rates = (RATES[kind] ?? []).map(([count, ms]) => (this.#tries.at(-count) ?? -Infinity) + ms)
    return Math.max(this.#retryAt, this.#bannedUntil, ...rates)
  }

  tried(now: number): void {
    if (this.#tries.push(now) > MOST_COUNTED) this.#tries.shift()
  }

  failed(now: number, waitMs = 0): void {
    this.#failures++
    this.#retryAt = now + (RETRY_AFTER[Math.min(this.#step++, RETRY_AFTER.length - 1)] ?? 0)
    this.#bannedUntil = now + Math.min(waitMs, LONGEST_WAIT)
  }

  /** The next tries come soon again. A wait that the service asked for still holds. */
  hurry(): void {
    this.#step = this.#retryAt = 0
  }

  succeeded(): void {
    this.#failures = 0
    this.hurry()
  }
}
