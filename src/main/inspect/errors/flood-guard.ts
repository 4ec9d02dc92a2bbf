import { type CdpSession, unawaited } from '../../browser/cdp'

/** More messages in a second than this hold up the one process that serves all Spaces. */
const MOST_A_SECOND = 1000
const MUTED_SECONDS = 10
/** A page that is held back costs the others little, so it gets longer to finish. */
const PATIENCE_SECONDS = { free: 6, held: 15 }
/** After each so many messages, a page stands still until the app has caught up and has had this long for others. */
const HOLD = { everyMessages: 200, restMs: 30 }

const mostIn = (ms: number): number => (MOST_A_SECOND * ms) / 1000

const MUTE = `{
  const methods = { ...console }
  for (const name in methods) if (typeof methods[name] === 'function' && name !== 'createTask') console[name] = () => {}
  setTimeout(() => Object.assign(console, methods), ${MUTED_SECONDS * 1000})
}`

export interface FloodOutlets {
  note(message: string): void
  /** Stops the process behind a session, if it can, until what this gives is called. */
  hold(cdp: CdpSession): (() => void) | undefined
  /** For a page that goes on all the same, as one in an endless loop does. */
  end(reason: string): void
}

/**
 * Silences a page that floods the app with messages. A page in a loop doesn't hear that, and logs faster than the app
 * can listen. All Spaces' messages stand in one line, which nothing else bounds, so that page is also held back.
 */
export class FloodGuard {
  #second = { start: -Infinity, count: 0, restMs: 0 }
  /** How many seconds in a row have been flooded. */
  #flooded = 0
  #wasHeld = false
  #mutedAt = -Infinity

  constructor(private readonly outlets: FloodOutlets) {}

  follow(cdp: CdpSession): void {
    let holding: NodeJS.Timeout | undefined
    const hear = (): void => {
      this.count()
      if (holding) return void holding.refresh()
      const { count } = this.#second
      const isDue = count % HOLD.everyMessages === 0 && (count > MOST_A_SECOND || this.#flooded > 0)
      const release = isDue && this.outlets.hold(cdp)
      if (!release) return
      this.#wasHeld = true
      this.#second.restMs += HOLD.restMs
      holding = setTimeout(() => (holding = void release()), HOLD.restMs)
    }
    cdp.on('Runtime.exceptionThrown', hear)
    cdp.on('Runtime.consoleAPICalled', ({ executionContextId }) => {
      hear()
      const { count, restMs } = this.#second
      if (this.#flooded > 0 && count > mostIn(1000 - restMs)) this.#mute(cdp, executionContextId)
    })
  }

  count(): void {
    const now = performance.now()
    const { start, count, restMs } = this.#second
    this.#second.count++
    if (now - start < 1000) return
    this.#second = { start: now, count: 1, restMs: 0 }
    this.#flooded = count > mostIn(now - start - restMs) ? this.#flooded + 1 : 0
    this.#wasHeld &&= this.#flooded > 0
    if (this.#flooded === PATIENCE_SECONDS[this.#wasHeld ? 'held' : 'free'])
      this.outlets.end('it flooded the app with messages')
  }

  #mute(cdp: CdpSession, contextId: number): void {
    if (performance.now() - this.#mutedAt < MUTED_SECONDS * 1000) return
    // The time counts from when the page hears. Muted twice at once, it would get a mute console back.
    this.#mutedAt = Infinity
    this.outlets.note(`The page floods its console, which is switched off for ${MUTED_SECONDS} s.`)
    const muting = cdp.send('Runtime.evaluate', { expression: MUTE, contextId, silent: true })
    unawaited(muting.finally(() => (this.#mutedAt = performance.now())))
  }
}
