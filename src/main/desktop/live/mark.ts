import { type BrowserWindow, screen, WebContentsView } from 'electron'
import type { Box } from '../../../shared/geometry'
import { unawaited } from '../../browser/cdp'

const FRAME =
  'position: fixed; inset: 0; margin: 0; border: 2px solid rgb(91 91 214); border-radius: 6px; background: rgb(91 91 214 / 0.1)'
const GAP = 4
const SHOWN_MS = 900

function overlap(a: Box, b: Box): Box {
  const x = Math.round(Math.max(a.x, b.x))
  const y = Math.round(Math.max(a.y, b.y))
  const width = Math.round(Math.min(a.x + a.width, b.x + b.width) - x)
  const height = Math.round(Math.min(a.y + a.height, b.y + b.height) - y)
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) }
}

/**
 * A frame around the element being acted on. It lies over the page, so neither the page nor a screenshot has it. A view
 * takes the clicks on it, so it gives way to the person's pointer.
 */
export class Mark {
  /** Only a view with a document is drawn above a page. That takes a process, so it is made on first use. */
  #view: WebContentsView | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(private readonly window: BrowserWindow) {}

  /** `box` is in CSS pixels of a page that is drawn at `place` with that zoom. */
  show(box: Box, place: Box, zoom: number): void {
    const around = {
      x: place.x + box.x * zoom - GAP,
      y: place.y + box.y * zoom - GAP,
      width: box.width * zoom + 2 * GAP,
      height: box.height * zoom + 2 * GAP,
    }
    const bounds = overlap(around, place)
    if (this.#hasPointerIn(bounds)) return this.hide()
    this.#view ??= this.#open()
    this.#view.setBounds(bounds)
    if (!this.#timer) this.window.contentView.addChildView(this.#view)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.hide(), SHOWN_MS)
  }

  hide(): void {
    if (this.#timer && this.#view) this.window.contentView.removeChildView(this.#view)
    clearTimeout(this.#timer)
    this.#timer = undefined
  }

  /** Gives up its process, until it is shown again. */
  close(): void {
    this.hide()
    this.#view?.webContents.close()
    this.#view = undefined
  }

  #hasPointerIn(bounds: Box): boolean {
    const [pointer, origin] = [screen.getCursorScreenPoint(), this.window.getContentBounds()]
    const shared = overlap(bounds, { x: pointer.x - origin.x, y: pointer.y - origin.y, width: 1, height: 1 })
    return shared.width > 0 && shared.height > 0
  }

  #open(): WebContentsView {
    const { session } = this.window.webContents
    const view = new WebContentsView({ webPreferences: { session, javascript: false, focusOnNavigation: false } })
    view.setBackgroundColor('#00000000')
    // Chromium is still delivering the event to this view.
    view.webContents.on('input-event', () => setImmediate(() => this.hide()))
    unawaited(view.webContents.loadURL(`data:text/html,<body style="${FRAME}">`))
    return view
  }
}
