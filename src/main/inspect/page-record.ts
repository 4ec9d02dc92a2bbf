import { setImmediate } from 'node:timers/promises'
import { type CdpSession, unawaited } from '../browser/cdp'
import type { Page } from '../browser/page'
import { attachSharedWorkers } from '../browser/shared-workers'
import type { Tab } from '../browser/tab'
import { ErrorLog, type Problem } from './errors/error-log'
import { FloodGuard } from './errors/flood-guard'
import { copyBodies, keepBodies } from './network/bodies'
import { RequestLog } from './network/request-log'

const WORKER_BUFFERS = { maxTotalBufferSize: 5_000_000, maxResourceBufferSize: 5_000_000 }

const originOf = (url: string): string | undefined => URL.parse(url)?.origin

/** The requests and errors of one page with its frames and workers, across its documents. */
export class PageRecord {
  readonly requests: RequestLog
  readonly errors: ErrorLog
  /** The id of the request that brought the page's document. */
  firstRequestId = 0
  readonly #flood: FloodGuard
  #loads = 0

  constructor(
    readonly tab: Tab,
    readonly page: Page,
    ids: { request(): number; error(): number },
  ) {
    const requests = (this.requests = new RequestLog(ids.request, () => this.step))
    const errors = (this.errors = new ErrorLog(ids.error))
    requests.events.on('answered', (exchange) => errors.noteLoad(exchange))
    requests.events.on('ended', (exchange) => exchange.response && exchange.failure && errors.noteLoad(exchange))
    page.host.events.on('refused', (why) => errors.noteRefusal(why))
    const { events, main } = page.frames
    const isEmbedded = tab.space.browser === 'embedded'
    this.#flood = new FloodGuard({
      note: (why) => errors.noteRefusal(why),
      hold: (cdp) => (cdp === page.cdp ? page.host.hold?.() : undefined),
      end: (why) => isEmbedded && page.host.kill(why),
    })
    page.host.events.on('title', () => this.#flood.count())
    this.#follow(page.cdp)
    if (isEmbedded) keepBodies(page.cdp)
    else copyBodies(requests)
    events.on('session', (cdp) => {
      this.#follow(cdp)
      if (isEmbedded) keepBodies(cdp)
    })
    page.frames.keepsWorkers = true
    events.on('worker', (cdp) => this.#followWorker(cdp))
    attachSharedWorkers(page, (url) => page.frames.all().some((frame) => originOf(frame.url) === originOf(url)))
    // A load that the page asks for is told twice, the second time without its reason.
    let isPagesOwn = false
    page.loads.events.on('started', (frame, reason) => {
      if (frame !== main) return
      if (!reason && !isPagesOwn) this.#loads++
      isPagesOwn = reason !== undefined
    })
    events.on('navigated', (frame) => {
      if (frame !== main) return
      const own = requests.chain(frame.loaderId)?.exchanges[0]
      this.firstRequestId = own?.id ?? (requests.all().at(-1)?.id ?? 0) + 1
      requests.abandon(({ loaderId, type }) => Boolean(loaderId) && loaderId !== frame.loaderId && type !== 'Document')
      errors.startDocument()
    })
  }

  /** Goes up with each action and each load that the page did not start itself. */
  get step(): number {
    return this.page.actions + this.#loads
  }

  /** A document's own failure is noted before the document is there. */
  isEarlier({ id, requestId }: Problem): boolean {
    return requestId ? requestId < this.firstRequestId : id <= this.errors.lastOfEarlier
  }

  #follow(cdp: CdpSession): void {
    this.requests.follow(cdp)
    this.errors.follow(cdp)
    this.#flood.follow(cdp)
  }

  #followWorker(cdp: CdpSession): void {
    const resume = (worker: CdpSession): void =>
      unawaited(setImmediate().then(() => worker.send('Runtime.runIfWaitingForDebugger')))
    this.#follow(cdp)
    // A service worker that starts again waits as a new one does.
    cdp.on('Inspector.targetReloadedAfterCrash', () => resume(cdp))
    cdp.on('Target.attachedToTarget', ({ sessionId }) => {
      const child = cdp.child(sessionId)
      this.page.frames.events.emit('worker', child)
      resume(child)
    })
    unawaited(
      cdp.send('Network.enable', WORKER_BUFFERS),
      cdp.send('Runtime.enable'),
      cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
    )
  }
}
