import { setTimeout as sleep } from 'node:timers/promises'
import type { Protocol } from 'devtools-protocol'
import { type BaseWindow, type NativeImage, type Session, View, type WebContents, WebContentsView } from 'electron'
import paceScript from '../../../page/navigation-pace?script'
import promptScript from '../../../page/prompt?script'
import { Emitter, type Unsubscribe } from '../../../shared/emitter'
import type { Box, Size } from '../../../shared/geometry'
import { WORLD } from '../../../shared/in-page/agent'
import type { Attachment } from '../attachment'
import { JPEG_QUALITY, type PageHost, type PageHostEvents, type Picture } from '../backend'
import { unawaited } from '../cdp'
import { Allowance } from './allowance'
import type { DebuggerLink, DebuggerSession } from './debugger-session'
import { takeOverDialogs } from './dialogs'
import type { ForcedDownloads } from './downloads'
import { Drawing } from './drawing'
import { freeOldDocuments, limitMemory } from './memory-limit'
import { holdProcess } from './page-process'
import { DEFAULT_VIEWPORT, type Parking } from './parking'
import { pdfOptions } from './pdf'
import { guardAccess } from './guard-access'
import type { SiteAccess } from './site-access'

const FRAME_MS = 16
const PERSON_PRESENT_MS = 5000
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 }
const PRESSES = new Set(['mouseDown', 'keyDown', 'rawKeyDown', 'touchStart'])
const POPUP_SCHEMES = /^(?:https?|about|blob):/

const NO_POWERS = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  backgroundThrottling: false,
  focusOnNavigation: false,
  disableHtmlFullscreenWindowResize: true,
}

/** What the pages of one Space share. */
export interface Surroundings {
  session: Session
  parking: Parking
  link: DebuggerLink
  access: SiteAccess
  forcedDownloads: ForcedDownloads
  pages: Map<number, EmbeddedPage>
}

/** A page in a view of our own. */
export class EmbeddedPage implements PageHost {
  readonly events = new Emitter<PageHostEvents>()
  readonly contents: WebContents
  readonly cdp: DebuggerSession
  readonly #view: WebContentsView
  /** Clips a page whose viewport is larger than its place in the window. */
  readonly #holder = new View()
  readonly #drawing: Drawing
  readonly #allowance: Allowance
  #window: BaseWindow | undefined
  #place: Box = { x: 0, y: 0, ...DEFAULT_VIEWPORT }
  #viewport: Size | undefined
  #personInputAt = -Infinity
  #whyKilled: string | undefined
  #closed = false

  /** `guest` is the page that Chromium has already made for a popup. */
  constructor(
    private readonly around: Surroundings,
    readonly opener?: EmbeddedPage,
    guest?: WebContents,
  ) {
    const webPreferences = { ...NO_POWERS, session: around.session }
    this.#view = new WebContentsView(guest ? { webContents: guest, webPreferences } : { webPreferences })
    this.#view.setBackgroundColor('#ffffff')
    this.#holder.addChildView(this.#view)
    this.contents = this.#view.webContents
    // WebRTC would go past the proxy.
    if (around.access.proxy) this.contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
    this.cdp = around.link.attach(this.contents)
    this.#drawing = new Drawing(this.cdp)
    this.#allowance = opener ? opener.#allowance : new Allowance()
    this.park()
    const { id } = this.contents
    around.pages.set(id, this)
    this.events.on('closed', () => around.pages.delete(id))
    takeOverDialogs(this.contents, this.events)
    this.#relayEvents()
    guardAccess(this.contents, this.events, around.access)
    this.#keepToAllowance()
    this.#adoptPopups()
    freeOldDocuments(this.contents, this.cdp)
    unawaited(this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: promptScript, runImmediately: true }))
    unawaited(this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: paceScript, worldName: WORLD }))
  }

  /** The person has just used it, so what it asks for may be their wish. */
  get isInPersonsHands(): boolean {
    return performance.now() - this.#personInputAt < PERSON_PRESENT_MS
  }

  /** A page without a document has no process to answer the debugger. */
  startBlank(): Promise<void> {
    const dropBlank = (_event: unknown, url: string): void => {
      if (url === 'about:blank') return
      const history = this.contents.off('did-navigate', dropBlank).navigationHistory
      if (history.getActiveIndex() > 0 && history.getEntryAtIndex(0).url === 'about:blank')
        history.removeEntryAtIndex(0)
    }
    return this.contents.on('did-navigate', dropBlank).loadURL('about:blank')
  }

  show(window: BaseWindow, place: Box): void {
    if (this.#closed) return
    if (window !== this.#window) window.contentView.addChildView(this.#holder)
    this.#window = window
    this.#place = place
    this.#holder.setBounds(place)
    const { width, height } = this.#viewport ?? place
    this.#view.setBounds({ x: 0, y: 0, width, height })
  }

  park(): void {
    if (!this.#closed) this.show(this.around.parking.window, { x: 0, y: 0, ...DEFAULT_VIEWPORT })
  }

  resize({ width, height }: Size): void {
    const zoom = this.contents.getZoomFactor()
    this.#viewport = { width: Math.round(width * zoom), height: Math.round(height * zoom) }
    if (this.#window) this.show(this.#window, this.#place)
  }

  async capture(format: 'png' | 'jpeg', size: Size, signal: AbortSignal): Promise<Picture> {
    let image: NativeImage | undefined
    // There is nothing to capture until a new document's first frame.
    while (
      !(image = await this.contents.capturePage(undefined, { stayHidden: true }).catch(() => undefined)) ||
      image.isEmpty()
    ) {
      await sleep(FRAME_MS, undefined, { signal })
    }
    const { width, height } = image.getSize()
    const scaled = width === size.width && height === size.height ? image : image.resize({ ...size, quality: 'good' })
    return { ...size, bytes: format === 'png' ? scaled.toPNG() : scaled.toJPEG(JPEG_QUALITY) }
  }

  draw(): void {
    if (!this.#window?.isVisible() || this.#window.isMinimized()) this.#drawing.once()
  }

  async whileDrawing<Value>(work: Promise<Value>): Promise<Value> {
    const done = work.then(
      () => true,
      () => true,
    )
    while (!this.#closed && !(await Promise.race([done, sleep(FRAME_MS)]))) {
      await Promise.race([done, this.contents.capturePage(ONE_PIXEL, { stayHidden: true }).catch(() => {})])
    }
    return work
  }

  async attach(): Promise<Attachment> {
    return this.around.link.attachClient(this.contents, this.cdp)
  }

  printPdf(options?: Protocol.Page.PrintToPDFRequest): Promise<Uint8Array> {
    return this.contents.printToPDF(pdfOptions(options))
  }

  download(url: string): void {
    this.contents.downloadURL(url)
  }

  downloadDocuments(): Unsubscribe {
    const { pages, forcedDownloads } = this.around
    const earlier = new Set(pages.keys())
    return forcedDownloads.begin(
      (id = -1) => pages.get(id) === this || (!earlier.has(id) && pages.get(id)?.opener === this),
    )
  }

  trustCertificate(host: string): Promise<void> {
    return this.around.access.trust(host)
  }

  openDevTools(): void {
    this.contents.openDevTools({ mode: 'detach', activate: true })
  }

  kill(reason?: string): void {
    this.#whyKilled = reason
    this.contents.forcefullyCrashRenderer()
  }

  hold(): (() => void) | undefined {
    return this.contents.isDestroyed() ? undefined : holdProcess(this.contents.getOSProcessId())
  }

  close(): void {
    if (this.#closed) return
    this.#closed = true
    if (this.#window && !this.#window.isDestroyed()) this.#window.contentView.removeChildView(this.#holder)
    this.events.emit('closed')
    if (this.contents.isDestroyed()) return
    // One that closes itself gives nothing back, or a page could open them without end.
    if (this.opener) this.#allowance.giveBack('popups')
    this.contents.close()
  }

  #relayEvents(): void {
    const { contents, events } = this
    contents.on('page-title-updated', (_event, title, isExplicit) => events.emit('title', isExplicit ? title : ''))
    contents.on('did-start-loading', () => events.emit('loading', true))
    contents.on('did-stop-loading', () => events.emit('loading', false))
    limitMemory(contents, (reason) => (this.#whyKilled = reason))
    contents.on('render-process-gone', (_event, { reason }) => {
      // Loading anything while Chromium still tells of the crash would end the app.
      setImmediate((why) => events.emit('crashed', why), this.#whyKilled ?? reason)
      this.#whyKilled = undefined
    })
    contents.on('destroyed', () => this.close())
    contents.on('will-prevent-unload', (event) => event.preventDefault())
    contents.on('content-bounds-updated', (event) => event.preventDefault())
    const onInput = (_event: unknown, { type }: { type: string }): void => {
      if (!PRESSES.has(type)) return
      this.#allowance.renew()
      this.#personInputAt = this.cdp.inputsUnderWay > 0 ? -Infinity : performance.now()
      if (this.isInPersonsHands) events.emit('personInput')
    }
    // The first hears the top frame alone. The others hear frames of other sites too, but no touch.
    contents.on('input-event', onInput).on('before-mouse-event', onInput).on('before-input-event', onInput)
  }

  #keepToAllowance(): void {
    const { contents, events } = this
    let isOpenedForSomebody = false
    contents.on('did-start-navigation', ({ isMainFrame, isSameDocument, initiator }) => {
      if (!isMainFrame || isSameDocument) return
      // A popup's first address is its opener's doing, though Chromium may name no initiator.
      isOpenedForSomebody = !initiator && !(this.opener && contents.getURL() === '')
      if (isOpenedForSomebody) this.#allowance.renew()
    })
    // The address has turned out to be a page, and not a file.
    contents.on('did-navigate', () => void (isOpenedForSomebody && (this.#allowance.isAsked = false)))
    events.on('download', (download) => {
      unawaited(this.#allowance.watch(download).then((refusal) => refusal && events.emit('refused', refusal)))
    })
  }

  #adoptPopups(): void {
    this.contents.setWindowOpenHandler(({ url, referrer, postBody }) => {
      if (!POPUP_SCHEMES.test(url)) return { action: 'deny' }
      const refusal = this.#allowance.take('popups')
      if (refusal) {
        this.events.emit('refused', refusal)
        return { action: 'deny' }
      }
      const createWindow = (options: object): WebContents => {
        const guest = 'webContents' in options ? (options.webContents as WebContents | undefined) : undefined
        const popup = new EmbeddedPage(this.around, this, guest)
        this.events.emit('popup', popup)
        const posted = postBody && {
          postData: postBody.data,
          extraHeaders: `content-type: ${postBody.contentType}${postBody.boundary ? `; boundary=${postBody.boundary}` : ''}`,
        }
        if (!guest) unawaited(popup.contents.loadURL(url, { httpReferrer: referrer, ...posted }))
        return popup.contents
      }
      return {
        action: 'allow',
        outlivesOpener: true,
        overrideBrowserWindowOptions: { webPreferences: NO_POWERS },
        createWindow,
      }
    })
  }
}
