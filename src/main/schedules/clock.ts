export interface Clock {
  /** Unix milliseconds, as the system's clock has them. */
  now(): number
  /** Milliseconds that setting the clock doesn't move. */
  elapsed(): number
  /** Gives what calls it off. */
  after(ms: number, act: () => void): () => void
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, act) {
    const timer = setTimeout(act, ms)
    return () => clearTimeout(timer)
  },
}
