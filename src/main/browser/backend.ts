import type { Protocol } from 'devtools-protocol'
import type { Emitter, Unsubscribe } from '../../shared/emitter'
import type { HandError } from '../../shared/errors'
import type { Size } from '../../shared/geometry'
import type { SpaceSetup } from '../../shared/space-setup'
import type { BrowserKind, Cookie, DialogInfo } from '../../shared/spaces'
import type { Attachment } from './attachment'
import type { CdpSession } from './cdp'
import type { ExtensionHost } from './extension-host'

export const DEFAULT_VIEWPORT: Size = { width: 1280, height: 720 }
export const JPEG_QUALITY = 80

export type PictureFormat = 'png' | 'jpeg' | 'webp'

export interface Picture extends Size {
  bytes: Uint8Array
}

export interface OpenDialog extends DialogInfo {
  /** Of the document that opened it. */
  origin: string
  answer(accept: boolean, text?: string): void
}

export interface Download {
  /** The server's name for it. */
  name: string
  url?: string
  /** Where it is being saved, in the app's downloads folder. */
  path: string
  /** Gives the size in bytes, and rejects if the transfer breaks. */
  finished: Promise<number>
  receivedBytes(): number
  cancel(): void
}

export interface Credentials {
  username: string
  password: string
}

/** A site's request for HTTP authentication. */
export interface Challenge {
  host: string
  realm: string
  /** Keeps an answer for the site's next request. */
  remember(credentials: Credentials): void
}

export interface CertificateProblem {
  host: string
  error: string
}

export type FileInput = { objectId: string } | { backendNodeId: number }

export interface PageHostEvents {
  popup: [popup: PageHost]
  dialog: [dialog: OpenDialog]
  dialogClosed: []
  download: [download: Download]
  /** It has asked for more popups or downloads than it may have. */
  refused: [why: string]
  challenge: [challenge: Challenge]
  badCertificate: [problem: CertificateProblem]
  /** The person, and not a caller, pressed a key or a button in the page. */
  personInput: []
  title: [title: string]
  loading: [isLoading: boolean]
  crashed: [reason: string]
  /** The way to its browser is gone, though the page may live on there. `closed` follows. */
  lost: [error: HandError, pageId: string]
  closed: []
}

/** One top-level page: its DevTools session, and what the protocol can't do or does badly. */
export interface PageHost {
  readonly cdp: CdpSession
  readonly events: Emitter<PageHostEvents>
  /** It is a page that was lost and found again, with its document as it was. */
  readonly isResumed?: boolean
  /** Puts files of this machine into an input, for a browser that can't read them itself. */
  readonly carryFiles?: (cdp: CdpSession, input: FileInput, paths: string[], signal: AbortSignal) => Promise<void>
  /** The viewport as it is now, scaled to `size`. */
  capture(format: 'png' | 'jpeg', size: Size, signal: AbortSignal): Promise<Picture>
  /** For a browser where `Page.captureScreenshot` can't simply be sent. */
  captureArea?(request: Protocol.Page.CaptureScreenshotRequest): Promise<{ data: string }>
  /** An error while its whole browser doesn't answer, though the way there has not been given up yet. */
  silence?(): HandError | undefined
  /** Draws the page once, even if nobody sees it. */
  draw(): void
  /** Makes the page draw frames for as long as `work` takes, even if nobody sees it. */
  whileDrawing<Value>(work: Promise<Value>): Promise<Value>
  /** Opens a DevTools session apart from `cdp`. */
  attach?(): Promise<Attachment>
  /** Without options, on A4 and with backgrounds. */
  printPdf(options?: Protocol.Page.PrintToPDFRequest): Promise<Uint8Array>
  resize(size: Size): void
  /** The size of the live view that shows it by screencast, which holds unless a caller has set one. */
  fit?(size: Size | undefined): void
  /** Starts a download with the page's cookies. */
  download(url: string): void
  /** Until it is undone, files that would show in this page or its popups, such as a PDF, are downloaded instead. */
  downloadDocuments(): Unsubscribe
  /** Accepts the certificate that this host was refused for, in this Space. Only a person may ask for it. */
  trustCertificate(host: string): Promise<void>
  /** Opens the browser's own DevTools for the person. */
  openDevTools?(): void
  /** Ends the page's process, for a page that no longer answers. `crashed` may then give `reason`. */
  kill(reason?: string): void
  /** Stops the page's process, where the system can, until what this gives is called. */
  hold?(): (() => void) | undefined
  close(): void
}

export interface HttpResponse {
  /** After redirects. */
  url: string
  status: number
  /** With names in lower case. */
  headers: Record<string, string>
  body: AsyncIterable<Uint8Array>
}

/** What backs one Space: its pages and its storage. */
export interface Backend {
  /** Where the browser can load unpacked extensions. */
  readonly extensions?: ExtensionHost
  /** A new blank page, or the lost one of that id if it is still there. */
  openPage(lostId?: string): Promise<PageHost>
  getCookies(): Promise<Cookie[]>
  setCookie(cookie: Cookie): Promise<void>
  onCookiesChanged(listener: () => void): Unsubscribe
  /** What to answer when this origin asks for HTTP authentication. */
  setCredentials(origin: string, credentials: Credentials): void
  /** A GET with the Space's cookies, which follows redirects. */
  get(url: string, options: { signal: AbortSignal; referrer?: string }): Promise<HttpResponse>
  /** Resolves once the Space's last list of allowed sites holds. */
  confined(): Promise<void>
  /** Writes cookies and local storage to disk now. */
  flush(): Promise<void>
  /** Deletes all cookies, storage and caches. */
  clear(): Promise<void>
  /** Its cookies and storage are somebody else's too, as in the person's own browser. Known once it has been reached. */
  readonly isBorrowed?: boolean
  /** For a browser that may lose even lasting cookies: the login keeps all of these, and gives them back at a start. */
  readonly jar?: { fill(cookies: Cookie[]): void; contents(): Promise<Cookie[]> }
  /** The Space's setup has changed. It has no page meanwhile. */
  reconfigure?(): Promise<void>
  /** Resolves once a browser outside the app answers. */
  reach?(): Promise<void>
  /** The Space has no page left, so a browser outside the app can be let go until it is needed again. */
  rest?(): Promise<void>
}

/** What a backend knows of its Space. */
export interface BackedSpace {
  readonly id: string
  readonly name: string
  readonly ephemeral: boolean
  readonly browser: BrowserKind
  /** As it is now. */
  readonly setup: SpaceSetup
}

export type OpenBackend = (space: BackedSpace) => Backend
