import { Emitter, type Unsubscribe } from '../../shared/emitter'
import { DISK_FULL, HandError } from '../../shared/errors'
import { freeBytes, LEAST_FREE_BYTES } from '../../upkeep/room'
import { onBeat } from './beat'

/**
 * Watches the room on the home's disk, while pages may write to it and while it is full. Chromium deletes all of a
 * Space's local storage once nine writes in a row have failed, so the watch must be quicker.
 */
export class Disk {
  readonly events = new Emitter<{ full: []; room: [] }>()
  /** At any time since the app started. */
  hasBeenFull = false
  #isFull = false
  #writers = 0
  #stopWatching: Unsubscribe | undefined

  constructor(private readonly root: string) {
    this.#look()
  }

  get isFull(): boolean {
    return this.#isFull
  }

  requireRoom(): void {
    if (this.#look()) throw HandError.from(DISK_FULL)
  }

  watchUntil(end: Promise<unknown>): void {
    this.#writers++
    this.#stopWatching ??= onBeat(() => this.#look())
    void end.then(() => this.#writers--)
  }

  #look(): boolean {
    const wasFull = this.#isFull
    this.#isFull = freeBytes(this.root) < LEAST_FREE_BYTES
    this.hasBeenFull ||= this.#isFull
    if (this.#isFull) this.#stopWatching ??= onBeat(() => this.#look())
    else if (this.#writers === 0) this.#stopWatching = void this.#stopWatching?.()
    if (this.#isFull !== wasFull) this.events.emit(this.#isFull ? 'full' : 'room')
    return this.#isFull
  }
}
