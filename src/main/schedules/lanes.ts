/** Checks and tasks have slots of their own, so that a long task holds up no monitor. */
export type Lane = 'check' | 'task'

export type Limits = Record<Lane, { all: number; eachHost: number }>

export const LIMITS: Limits = { check: { all: 4, eachHost: 2 }, task: { all: 3, eachHost: 1 } }

interface Waiter {
  host: string | undefined
  enter(): void
}

/** The slots of one lane. A busy host holds up no other. */
export class HostSlots {
  readonly #waiting = { urgent: new Set<Waiter>(), usual: new Set<Waiter>() }
  readonly #inside = new Set<Waiter>()

  constructor(private readonly limits: Limits[Lane]) {}

  /** Calls `enter` once a slot is free, though never at once. */
  ask(host: string | undefined, enter: () => void): Ticket {
    const waiter = { host, enter }
    const { urgent, usual } = this.#waiting
    usual.add(waiter)
    queueMicrotask(() => this.#admit())
    return {
      hurry: () => void (usual.delete(waiter) && urgent.add(waiter)),
      leave: () => {
        urgent.delete(waiter)
        usual.delete(waiter)
        if (this.#inside.delete(waiter)) queueMicrotask(() => this.#admit())
      },
    }
  }

  #admit(): void {
    for (const queue of Object.values(this.#waiting)) {
      for (const waiter of queue) {
        if (this.#inside.size >= this.limits.all) return
        if (waiter.host !== undefined && this.#countAt(waiter.host) >= this.limits.eachHost) continue
        queue.delete(waiter)
        this.#inside.add(waiter)
        waiter.enter()
      }
    }
  }

  #countAt(host: string): number {
    let count = 0
    for (const other of this.#inside) if (other.host === host) count++
    return count
  }
}

export interface Ticket {
  /** Puts it before those that nobody is waiting for. */
  hurry(): void
  /** Gives up the slot, or the place in the queue. */
  leave(): void
}
