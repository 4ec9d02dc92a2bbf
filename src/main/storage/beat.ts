import type { Unsubscribe } from '../../shared/emitter'

const BEAT_MS = 500

const listeners = new Set<() => void>()
let timer: NodeJS.Timeout | undefined

/** Twice a second. Waking up costs more than a look at the disk or the memory does, so all who look share one timer. */
export function onBeat(listener: () => void): Unsubscribe {
  listeners.add(listener)
  timer ??= setInterval(() => listeners.forEach((each) => each()), BEAT_MS).unref()
  return () => {
    listeners.delete(listener)
    if (listeners.size === 0) timer = void clearInterval(timer)
  }
}
