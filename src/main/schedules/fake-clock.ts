import { setImmediate as turn } from 'node:timers/promises'
import type { Clock } from './clock'

/** A clock for tests, whose time passes only when it is told to. */
export class FakeClock implements Clock {
  /** How many timers have fired. */
  wakings = 0
  #steady = 0
  #offset: number
  readonly #timers = new Set<{ at: number; act(): void }>()

  constructor(start: string) {
    this.#offset = Date.parse(start)
  }

  now(): number {
    return this.#offset + this.#steady
  }

  elapsed(): number {
    return this.#steady
  }

  after(ms: number, act: () => void): () => void {
    const timer = { at: this.#steady + ms, act }
    this.#timers.add(timer)
    return () => void this.#timers.delete(timer)
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve))
  }

  /** The machine sleeps, or its clock is set. Timers notice neither. */
  jump(ms: number): void {
    this.#offset += ms
  }

  async pass(ms: number): Promise<void> {
    const end = this.#steady + ms
    for (;;) {
      await turn()
      const [next] = [...this.#timers].sort((a, b) => a.at - b.at)
      if (!next || next.at > end) break
      this.#timers.delete(next)
      this.#steady = next.at
      this.wakings++
      next.act()
    }
    this.#steady = end
  }
}
