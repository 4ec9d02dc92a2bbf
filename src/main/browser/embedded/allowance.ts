import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { freeBytes } from '../../../upkeep/room'
import type { Download } from '../backend'

const MOST = { popups: 20, downloads: 200 }
const UNASKED_MB = 500
/** A download that is larger than `UNASKED_MB` leaves this much of the disk to others. */
const SPARED_BYTES = 2 ** 30
const CHECK_MS = 250

type Kind = keyof typeof MOST

/** What a page and its popups may open and download until the next input. Without it, one page could take all there is. */
export class Allowance {
  /** Whether somebody has acted on the page, so that a large download may be their wish. */
  isAsked = false
  #used = { popups: 0, downloads: 0 }
  #unaskedBytes = 0

  /** For a press, or for an address that somebody opens. */
  renew(): void {
    this.isAsked = true
    this.#used = { popups: 0, downloads: 0 }
    this.#unaskedBytes = 0
  }

  /** Gives why not, if there is none left. */
  take(kind: Kind): string | undefined {
    if (this.#used[kind] >= MOST[kind])
      return `The page has had ${MOST[kind]} ${kind} since the last input, and gets no more.`
    this.#used[kind]++
  }

  giveBack(kind: Kind): void {
    this.#used[kind] = Math.max(0, this.#used[kind] - 1)
  }

  /** Cancels a download that takes too much, and then gives why. */
  async watch(download: Download): Promise<string | undefined> {
    const refusal = this.take('downloads') ?? (await this.#excessOf(download))
    if (refusal) download.cancel()
    return refusal
  }

  async #excessOf({ name, path, finished, receivedBytes }: Download): Promise<string | undefined> {
    const { isAsked } = this
    const most = UNASKED_MB * 2 ** 20
    const over = Promise.allSettled([finished])
    for (let counted = 0, isOver = false; !isOver;) {
      if (!isAsked && this.#unaskedBytes > most)
        return `The download of ${name} was stopped: the page has sent ${UNASKED_MB} MB that nobody asked for.`
      if (counted > most && freeBytes(dirname(path)) < SPARED_BYTES)
        return `The download of ${name} was stopped: the disk is nearly full.`
      isOver = Boolean(await Promise.race([over, sleep(CHECK_MS)]))
      if (!isAsked) this.#unaskedBytes += receivedBytes() - counted
      counted = receivedBytes()
    }
  }
}
