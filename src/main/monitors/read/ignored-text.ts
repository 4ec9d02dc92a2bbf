import { once } from 'node:events'
import type { Worker } from 'node:worker_threads'
import { HandError } from '../../../shared/errors'
import type { Erasure } from './ignored-text-worker'
import startWorker from './ignored-text-worker?nodeWorker'

const LIMIT_SECONDS = 3
const LINGER_MS = 5000

/** Takes `ignoreText` out of texts in a thread of its own, since a pattern can take for ever. */
export class Eraser {
  #worker: Worker | undefined
  #turn: Promise<unknown> = Promise.resolve()
  #leaving: NodeJS.Timeout | undefined

  erase(erasure: Erasure): Promise<Erasure['texts']> {
    const mine = this.#turn.then(() => this.#ask(erasure))
    this.#turn = mine.catch(() => {})
    return mine
  }

  async #ask(erasure: Erasure): Promise<Erasure['texts']> {
    clearTimeout(this.#leaving)
    try {
      if (!this.#worker) await once((this.#worker = startWorker({})), 'online')
      this.#worker.postMessage(erasure)
      const [texts] = await once(this.#worker, 'message', { signal: AbortSignal.timeout(LIMIT_SECONDS * 1000) })
      this.#leaving = setTimeout(() => this.#stop(), LINGER_MS).unref()
      return texts
    } catch {
      this.#stop()
      throw new HandError('invalid_input', `A pattern of ignoreText took more than ${LIMIT_SECONDS} s on this page.`, {
        field: 'ignoreText',
        remedy: 'Write it without one repetition inside another, as in (a+)+.',
      })
    }
  }

  #stop(): void {
    void this.#worker?.terminate()
    this.#worker = undefined
  }
}
