import { Emitter } from '../../../shared/emitter'
import type { CdpSession } from '../../browser/cdp'
import type { Frames } from '../../browser/frames'

const CONTENT_TYPES = new Set(['Document', 'XHR', 'Fetch', 'Script', 'Stylesheet'])
// A body that the page never reads is never reported as finished.
const BODY_PAUSE_MS = 1500
const SLOW_MS = 500

/** A request by which a script or a frame sends something. */
export interface Write {
  url: string
  body: string
  /** Why it was not taken. */
  failure?: string
}

interface Request {
  write?: Write
  cdp: CdpSession
  startedAt: number
  /** When some of the answer last came. */
  heardAt?: number
}

/** The requests of a page that may bring content. */
export class Traffic {
  /** The address that the latest navigation asked for, before any redirect. */
  askedFor: string | undefined
  /** Whether it only asked, and sent no form. */
  wasGet = true
  navigations = 0
  lastEndedAt = 0
  lastSlowEndedAt = 0
  /** Whether the server can send content unasked. */
  streams = false
  /** Whether frames of other sites count. On a page with content of its own, they are adverts. */
  countsForeign = false
  readonly events = new Emitter<{ write: [write: Write] }>()
  readonly #pending = new Map<string, Request>()

  constructor(private readonly frames: Frames) {
    this.#follow(frames.main.cdp)
    frames.events.on('session', (cdp) => this.#follow(cdp))
  }

  get busy(): boolean {
    const now = performance.now()
    const isUnderWay = ({ heardAt = now }: Request): boolean => now - heardAt < BODY_PAUSE_MS
    return this.#pending.values().some((request) => this.#counts(request) && isUnderWay(request))
  }

  #counts({ cdp }: Request): boolean {
    return cdp === this.frames.main.cdp || (this.countsForeign && this.frames.sessions().includes(cdp))
  }

  #follow(cdp: CdpSession): void {
    cdp.on('Network.requestWillBeSent', ({ requestId, loaderId, frameId, type, request, redirectResponse }) => {
      // A worker's script has no loader, and ends in another session.
      if (!loaderId || !CONTENT_TYPES.has(type ?? '') || redirectResponse) return
      if (type === 'Document' && frameId === this.frames.main.id) {
        this.askedFor = request.url
        this.wasGet = request.method === 'GET'
        this.navigations++
        this.streams = false
        this.#pending.clear()
      }
      const isWrite = request.method !== 'GET' && (type !== 'Document' || frameId !== this.frames.main.id)
      const write = isWrite ? { url: request.url, body: request.postData ?? '' } : undefined
      this.#pending.set(requestId, { cdp, startedAt: performance.now(), write })
      if (write) this.events.emit('write', write)
    })
    cdp.on('Network.responseReceived', ({ requestId, type, response }) => {
      if (response.status >= 400) this.#fail(requestId, `HTTP ${response.status}`)
      const isStream = response.mimeType === 'text/event-stream'
      this.streams ||= isStream
      // A document tells by itself whether it has loaded.
      if (isStream || type === 'Document') this.#end(requestId)
      else this.#hear(requestId)
    })
    cdp.on('Network.dataReceived', ({ requestId }) => this.#hear(requestId))
    cdp.on('Network.loadingFinished', ({ requestId }) => this.#end(requestId))
    cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (!canceled) this.#fail(requestId, errorText)
      this.#end(requestId)
    })
    cdp.on('Network.webSocketCreated', () => (this.streams = true))
  }

  #fail(requestId: string, failure: string): void {
    const write = this.#pending.get(requestId)?.write
    if (write) write.failure ??= failure
  }

  #hear(requestId: string): void {
    const request = this.#pending.get(requestId)
    if (request) request.heardAt = performance.now()
  }

  #end(requestId: string): void {
    const request = this.#pending.get(requestId)
    if (!request) return
    this.#pending.delete(requestId)
    if (!this.#counts(request)) return
    this.lastEndedAt = performance.now()
    if (this.lastEndedAt - request.startedAt > SLOW_MS) this.lastSlowEndedAt = this.lastEndedAt
  }
}
