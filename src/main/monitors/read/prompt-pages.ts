import { hash } from 'node:crypto'

const MAX_PAGES = 5000
/** After this many checks a page is waited for again, in case its scripts have changed. */
const TRUSTED_CHECKS = 9

/**
 * Pages that were waited for and brought nothing more: those with scripts but no timer and no request for data, and
 * those with a request that never ends. When one looks exactly the same again, it is not waited out.
 */
export class PromptPages {
  readonly #checksLeft = new Map<string, number>()

  add(look: string): void {
    if (this.#checksLeft.size >= MAX_PAGES) this.#checksLeft.clear()
    this.#checksLeft.set(hash('sha1', look), TRUSTED_CHECKS)
  }

  /** Counts as one check. */
  has(look: string): boolean {
    const key = hash('sha1', look)
    const left = this.#checksLeft.get(key) ?? 0
    if (left > 0) this.#checksLeft.set(key, left - 1)
    return left > 0
  }
}
