import { unawaited } from '../browser/cdp'
import type { Slots } from './slots'

/** One line of work in a run: the whole of it, or a row of a batch. */
export interface Lane extends Disposable {
  /** It waits for something that may take long. */
  rest(): void
  /** Undoes one `rest`, and resolves once the run has a slot again. */
  resume(): Promise<void>
}

/** A run's claim to a slot, which it gives up for as long as all its lanes rest. */
export class Turn implements Disposable {
  readonly #lanes = new Set<{ rests: number }>()
  #slot: Promise<Disposable> | undefined
  #hasBegun = false

  constructor(
    private readonly slots: Slots,
    private readonly signal: AbortSignal,
    private readonly onQueue: (isQueued: boolean) => void,
  ) {}

  async hold(): Promise<void> {
    await (this.#slot ??= this.#take())
  }

  lane(): Lane {
    const lane = { rests: 0 }
    this.#lanes.add(lane)
    return {
      rest: () => {
        lane.rests++
        this.#review()
      },
      resume: async () => {
        if (--lane.rests === 0 && this.#lanes.has(lane)) await this.hold()
      },
      [Symbol.dispose]: () => {
        this.#lanes.delete(lane)
        this.#review()
      },
    }
  }

  [Symbol.dispose](): void {
    const slot = this.#slot
    this.#slot = undefined
    if (slot) unawaited(slot.then((held) => held[Symbol.dispose]()))
  }

  async #take(): Promise<Disposable> {
    this.onQueue(!this.slots.hasRoom)
    // A run that is half done goes before those that have not begun.
    const slot = await this.slots.take(this.signal, { isUrgent: this.#hasBegun })
    this.#hasBegun = true
    this.onQueue(false)
    return slot
  }

  #review(): void {
    if (this.#lanes.size > 0 && this.#lanes.values().every(({ rests }) => rests > 0)) this[Symbol.dispose]()
  }
}
