import { setImmediate as nextTurn } from 'node:timers/promises'
import { nativeImage } from 'electron'
import pixelmatch from 'pixelmatch'

const CHANNELS = 4
const MAX_PIXELS = 8_000_000
/** A band of this size is compared within a few milliseconds, so that the app goes on answering. */
const BAND_PIXELS = 200_000
// Bitmaps are blue, green, red, where the library expects red first.
const MARKS = { diffColor: [40, 40, 230], aaColor: [255, 255, 255], alpha: 0.25 } satisfies Parameters<
  typeof pixelmatch
>[5]

export interface PictureDifference {
  percent: number
  /** A PNG of the newer picture, faded, with what differs in red. */
  draw(): Uint8Array
}

/** On white, in the top left corner. */
function bitmapOf(image: Electron.NativeImage, scale: number, width: number, height: number): Buffer {
  const scaled = scale < 1 ? image.resize({ width: Math.max(1, Math.floor(image.getSize().width * scale)) }) : image
  const own = scaled.getSize()
  const source = scaled.toBitmap()
  const bitmap = Buffer.alloc(width * height * CHANNELS, 255)
  const line = own.width * CHANNELS
  for (let y = 0; y < Math.min(own.height, height); y++)
    source.copy(bitmap, y * width * CHANNELS, y * line, (y + 1) * line)
  return bitmap
}

/** Compares two PNGs, which may differ in size. */
export async function comparePictures(before: Uint8Array, after: Uint8Array): Promise<PictureDifference> {
  if (Buffer.compare(before, after) === 0) return { percent: 0, draw: () => after }
  const images = [before, after].map((bytes) => nativeImage.createFromBuffer(Buffer.from(bytes)))
  const largest = (side: 'width' | 'height'): number => Math.max(...images.map((image) => image.getSize()[side]))
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (largest('width') * largest('height'))))
  const [width, height] = [Math.ceil(largest('width') * scale), Math.ceil(largest('height') * scale)]
  const marked = Buffer.alloc(width * height * CHANNELS)
  const [old = marked, now = marked] = images.map((image) => bitmapOf(image, scale, width, height))
  const bandLines = Math.ceil(BAND_PIXELS / width)
  let differing = 0
  for (let top = 0; top < height; top += bandLines) {
    const lines = Math.min(bandLines, height - top)
    const band = (bitmap: Buffer): Buffer => bitmap.subarray(top * width * CHANNELS, (top + lines) * width * CHANNELS)
    differing += pixelmatch(band(now), band(old), band(marked), width, lines, MARKS)
    await nextTurn()
  }
  return {
    percent: Math.ceil((differing / (width * height)) * 100_000) / 1000,
    draw: () => nativeImage.createFromBitmap(marked, { width, height }).toPNG(),
  }
}
