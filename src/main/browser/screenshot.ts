import type { Target } from '../../shared/commands/define'
import type { Deadline } from '../../shared/deadline'
import { HandError } from '../../shared/errors'
import { type Box, overlap } from '../../shared/geometry'
import type { Metrics, NodeId } from '../../shared/in-page/agent'
import type { Picture, PictureFormat } from './backend'
import { unawaited } from './cdp'
import { ownerOf } from './discovery'
import type { PageDocument } from './document'
import type { Frame } from './frame'
import { placementOf } from './frame-geometry'
import type { Page } from './page'
import { persist, unlessGone } from './refused'
import { readPage } from './snapshot/snapshot'
import { withTarget } from './targets'
import { visibleFrames } from './visible-frames'

const MAX_SIDE: Record<PictureFormat, number> = { png: 100_000, jpeg: 65_500, webp: 16_383 }
const MAX_PIXELS = 130_000_000
/** Two frames, and a little for their being late. */
const MAX_AGE_MS = 40

interface Options {
  format: PictureFormat
  fullPage?: boolean
  target?: Target
  annotate?: boolean
}

type Undo = () => Promise<unknown>

/** A part of the page, in CSS pixels from its top left corner. */
async function captureArea(page: Page, area: Box, metrics: Metrics, format: PictureFormat): Promise<Picture> {
  const [width, height] = [Math.max(1, Math.round(area.width)), Math.max(1, Math.round(area.height))]
  if (Math.max(width, height) > MAX_SIDE[format] || width * height > MAX_PIXELS) {
    throw new HandError(
      'invalid_input',
      `The picture would be ${width} × ${height} pixels, which is too large for ${format.toUpperCase()}.`,
      {
        remedy: 'Capture one element or the viewport, or print a PDF.',
      },
    )
  }
  const { cssVisualViewport } = await page.cdp.send('Page.getLayoutMetrics')
  const { zoom = 1 } = cssVisualViewport
  const clip = {
    x: Math.round(area.x) * zoom,
    y: Math.round(area.y) * zoom,
    width: width * zoom,
    height: height * zoom,
    scale: 1 / metrics.pixelRatio,
  }
  const visible = overlap(area, { ...metrics, x: metrics.scrollX, y: metrics.scrollY })
  const captureBeyondViewport = !visible || visible.width < width - 1 || visible.height < height - 1
  const options = { format, clip, captureBeyondViewport, optimizeForSpeed: true }
  const { data } = await (page.host.captureArea?.(options) ??
    page.host.whileDrawing(page.cdp.send('Page.captureScreenshot', options)))
  return { bytes: Buffer.from(data, 'base64'), width, height }
}

/** Scrolls an element into view through all its frames, and gives its box in the viewport. */
function reveal(page: Page, target: Target, deadline: Deadline, undo: Undo[]): Promise<Box> {
  return withTarget(page, target, deadline, async ({ document, locator }) => {
    const { node } = await document.ask('find', locator, { hiddenToo: false })
    await document.ask('keepScroll', { node })
    undo.push(() => document.ask('restoreScroll'))
    for (const frame of document.frame.lineage()) {
      const around = await frame.parent?.document()
      if (!around) break
      await ownerOf(frame)
      await around.ask('keepScroll', { frameId: frame.id })
      undo.push(() => around.ask('restoreScroll'))
    }
    const box = await document.ask('reveal', node)
    if (document.frame.parent) await (await page.frames.main.document()).ask('painted')
    return (await placementOf(document.frame)).boxInPage(box)
  })
}

async function drawRefs(page: Page, deadline: Deadline, undo: Undo[]): Promise<void> {
  const marks = new Map<PageDocument, [NodeId, number][]>()
  for (const [, digits] of (await readPage(page, { interactive: true }, deadline)).matchAll(/^@(\d+) /gm)) {
    const { document, node } = page.refs.find(Number(digits)) ?? {}
    if (!document || node === undefined) continue
    if (!marks.has(document)) marks.set(document, [])
    marks.get(document)?.push([node, Number(digits)])
  }
  for (const [document, refs] of marks) {
    undo.push(() => document.ask('annotate', []))
    await document.ask('annotate', refs).catch(unlessGone)
  }
}

/**
 * Each process draws its own frames. A page that nobody has driven or heard from for a moment need not be waited for:
 * all that a caller can know of is drawn already.
 */
async function painted(page: Page): Promise<Metrics> {
  const msAgo = Math.min(performance.now() - page.cdp.lastTrafficAt, MAX_AGE_MS)
  const paint = async (frame: Frame): Promise<Metrics> => (await frame.document()).ask('painted', msAgo)
  const paintOthers = async (): Promise<unknown> => {
    const others = (await visibleFrames(page)).filter((frame) => frame.localRoot === frame)
    return Promise.all(others.map((frame) => paint(frame).catch(unlessGone)))
  }
  const [metrics] = await Promise.all([paint(page.frames.main), page.frames.sessions().length > 1 && paintOthers()])
  return metrics
}

async function take(
  page: Page,
  { format, fullPage, target, annotate }: Options,
  deadline: Deadline,
  undo: Undo[],
): Promise<Picture> {
  const box = target === undefined ? undefined : await reveal(page, target, deadline, undo)
  if (annotate) await drawRefs(page, deadline, undo)
  deadline.waitingFor('the page to be drawn')
  const metrics = await persist(deadline, () => painted(page))
  const { width, height, scrollX, scrollY, pageWidth, pageHeight } = metrics
  if (!box && !fullPage && format !== 'webp') return page.host.capture(format, { width, height }, deadline.signal)

  const whole = { x: 0, y: 0, width: Math.max(pageWidth, 1), height: Math.max(pageHeight, height) }
  const inView = box ?? { x: 0, y: 0, width, height }
  const area = fullPage && !box ? whole : { ...inView, x: inView.x + scrollX, y: inView.y + scrollY }
  return captureArea(page, (box && overlap(area, whole)) ?? area, metrics, format)
}

/** The page as it is now, at one pixel for each CSS pixel. It leaves the viewport and all scroll positions alone. */
export function screenshot(page: Page, options: Options, deadline: Deadline): Promise<Picture> {
  const work = async (): Promise<Picture> => {
    const undo: Undo[] = []
    try {
      return await take(page, options, deadline, undo)
    } finally {
      unawaited(...undo.map((step) => step()))
    }
  }
  const touchesPage = options.fullPage || options.annotate || options.target !== undefined
  return touchesPage ? page.inTurn(deadline, work) : deadline.race(work())
}
