import { setTimeout as sleep } from 'node:timers/promises'
import type { Protocol } from 'devtools-protocol'
import type { Size } from '../../../shared/geometry'
import { JPEG_QUALITY, type PageHost, type Picture } from '../backend'
import { unawaited } from '../cdp'

/** The picture of a page that has crashed never comes. */
const PATIENCE_MS = 20_000

/**
 * Chrome takes a clipped picture by changing the viewport and then putting the old one back. Another picture or a new
 * size in between would spoil both, so they take turns.
 */
export class Camera {
  #turn: Promise<unknown> = Promise.resolve()

  constructor(private readonly page: Pick<PageHost, 'cdp' | 'whileDrawing'>) {}

  setSize({ width, height }: Size): void {
    const metrics = { width, height, deviceScaleFactor: 0, mobile: false }
    unawaited(this.#turn.then(() => this.page.cdp.send('Emulation.setDeviceMetricsOverride', metrics)))
  }

  viewport(format: 'png' | 'jpeg', size: Size): Promise<Picture> {
    return this.#inTurn(async () => {
      const { cdp } = this.page
      const [{ cssVisualViewport }, { result }] = await Promise.all([
        cdp.send('Page.getLayoutMetrics'),
        cdp.send('Runtime.evaluate', { expression: 'devicePixelRatio' }),
      ])
      const { pageX, pageY, zoom = 1 } = cssVisualViewport
      const scale = 1 / (Number(result.value) || 1)
      const clip = { x: pageX * zoom, y: pageY * zoom, width: size.width * zoom, height: size.height * zoom, scale }
      const { data } = await cdp.send('Page.captureScreenshot', {
        format,
        optimizeForSpeed: true,
        ...(format === 'jpeg' && { quality: JPEG_QUALITY }),
        ...(scale !== 1 && { clip }),
      })
      return { ...size, bytes: Buffer.from(data, 'base64') }
    })
  }

  area(request: Protocol.Page.CaptureScreenshotRequest): Promise<{ data: string }> {
    return this.#inTurn(async () => {
      // Behind another tab, the picture of a whole page would be its first screen over and over.
      if (request.captureBeyondViewport) await this.page.cdp.send('Page.bringToFront')
      return this.page.cdp.send('Page.captureScreenshot', request)
    })
  }

  #inTurn<Value>(take: () => Promise<Value>): Promise<Value> {
    const earlier = this.#turn
    const taking = earlier.then(take)
    const patience = earlier.then(() => sleep(PATIENCE_MS, undefined, { ref: false }))
    this.#turn = Promise.race([taking.then(() => {}), patience]).catch(() => {})
    return this.page.whileDrawing(taking)
  }
}
