import { Deadline } from '../../shared/deadline'

/** Lets a number of jobs work at once. The others wait in the order in which they came. */
export class Slots {
  readonly #urgent = new Set<() => void>()
  readonly #waiting = new Set<() => void>()
  #taken = 0

  constructor(private count: number) {}

  get hasRoom(): boolean {
    return this.#taken < this.count
  }

  resize(count: number): void {
    this.count = count
    this.#admit()
  }

  async take(signal: AbortSignal, { isUrgent = false } = {}): Promise<Disposable> {
    using patience = new Deadline(Infinity, signal)
    patience.check()
    const queue = isUrgent ? this.#urgent : this.#waiting
    const { promise, resolve } = Promise.withResolvers<void>()
    queue.add(resolve)
    this.#admit()
    await patience.race(promise).catch((error: unknown) => {
      // Its turn may have come just as it was stopped.
      if (!queue.delete(resolve)) this.#release()
      throw error
    })
    return { [Symbol.dispose]: () => this.#release() }
  }

  #release(): void {
    this.#taken--
    this.#admit()
  }

  #admit(): void {
    for (const queue of [this.#urgent, this.#waiting]) {
      for (const next of queue) {
        if (!this.hasRoom) return
        this.#taken++
        queue.delete(next)
        next()
      }
    }
  }
}

/** Does `work` for each item, `width` at a time, and gives the results in order. A failure starts no further item. */
export async function sideBySide<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  const queue = items.entries()
  let failure: { error: unknown } | undefined
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (failure) return
      await work(item, index).then(
        (result) => (results[index] = result),
        (error: unknown) => (failure ??= { error }),
      )
    }
  }
  await Promise.all(Array.from({ length: width }, worker))
  if (failure) throw failure.error
  return results
}
