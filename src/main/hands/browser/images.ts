import { mkdir } from 'node:fs/promises'
import { type ErrorData, HandError, messageOf, toErrorData } from '../../../shared/errors'
import type { Frame } from '../../browser/frame'
import { keepOnce } from '../../files/copies'
import { fileError, writeNew } from '../../files/write'
import { savedWorkOf } from '../../gate/identity'
import { sideBySide } from '../slots'
import { failIfAllFailed } from './all-failed'
import { atField } from './field-errors'
import { fetchImage, imageNames, withTrueExtension } from './image-files'
import { ask } from './inside'
import type { TemplateWork } from './job'
import { nothingMatches, readWhenComplete } from './scraping'
import { arrive, openPage } from './soundness'
import type { Visit } from './visit'

const MAX_IMAGES = 10_000
/** A feed may have no end. */
const MAX_LOADS = 50
const MAX_SCROLL_MS = 60_000
const FETCHES_AT_ONCE = 6
const SHOWN_ADDRESS_CHARS = 100

/** Scrolls to the end, and on for as long as the page brings more, noting the images on the way. */
async function scrollThrough(visit: Visit, frame: Frame, selector: string): Promise<void> {
  using deadline = visit.deadline(Infinity)
  const stopAt = performance.now() + MAX_SCROLL_MS
  const step = (): Promise<boolean> => deadline.race(ask(frame, 'scrollOnward', selector))
  for (let loads = 0; await step(); loads++) {
    do {
      const { urls } = await deadline.race(ask(frame, 'findImages', selector))
      if (loads > MAX_LOADS || urls.length > MAX_IMAGES || performance.now() > stopAt) {
        return visit.warn('The page goes on. Only the images so far are saved.')
      }
    } while (await step())
    await visit.settle()
    await deadline.race(ask(frame, 'findImages', selector))
  }
}

/** The images of the page, or else of the first frame that has any. */
async function findImages(visit: Visit, selector: string, askedFor: string): Promise<{ frame: Frame; urls: string[] }> {
  // This refuses a selector that is none.
  await atField('imageSelector', () => visit.peek('extractList', { itemSelector: selector, fields: { id: '@id' } }))
  await arrive(visit, { askedFor })
  const { page } = await visit.page()
  const search = async () => {
    const answers = await visit.askAll('findImages', selector)
    const { frame, answer } = answers.find((one) => one.answer.urls.length + one.answer.waiting > 0) ?? {}
    return { frame: frame ?? page.frames.main, urls: answer?.urls ?? [], waiting: answer?.waiting ?? 0 }
  }
  await page.host.whileDrawing(scrollThrough(visit, (await search()).frame, selector))
  let found = await search()
  if (found.urls.length === 0 || found.waiting > 0) {
    await readWhenComplete(visit, async () => [(found = await search()).urls], { askedFor })
  }
  if (found.urls.length === 0) throw nothingMatches([selector], 'imageSelector')
  if (found.waiting > 0) visit.warn(`The page never gave an address to ${found.waiting} of its images.`)
  return { frame: found.frame, urls: found.urls.slice(0, MAX_IMAGES) }
}

async function download(visit: Visit, frame: Frame, url: string, name: string) {
  using deadline = visit.deadline()
  deadline.waitingFor('the image')
  const { backend } = await visit.context.cursor.space.storage()
  const source = url.startsWith('blob:') ? await deadline.race(ask(frame, 'asDataUrl', url)) : url
  const image = await deadline.race(fetchImage(backend, new URL(source), frame.url, deadline.signal))
  return { bytes: image.bytes, name: withTrueExtension(name, image) }
}

export const scrapeImages: TemplateWork<'scrape_images'> = async (
  { url, imageSelector, savePath },
  { visit, gate },
) => {
  const folder = await atField('savePath', async () => gate.admitCallersPath(savePath, 'write', visit.context))
  const askedFor = await openPage(visit, url)
  visit.progress('Looking for images', 15)
  const { frame, urls } = await findImages(visit, imageSelector, askedFor)
  await atField('savePath', () =>
    mkdir(folder, { recursive: true }).catch((error: unknown) => Promise.reject(fileError(error, 'write', folder))),
  )

  const names = imageNames(urls)
  let done = 0
  const save = async (source: string, index: number): Promise<string | { url: string; error: ErrorData }> => {
    const outcome = await download(visit, frame, source, names[index] ?? '').catch((thrown: unknown) => {
      if (visit.context.signal.aborted) throw thrown
      return toErrorData(thrown instanceof HandError ? thrown : new HandError('navigation_failed', messageOf(thrown)))
    })
    visit.progress(`${++done} of ${urls.length} images are done`, 40 + (60 * done) / urls.length)
    // A disk that refuses one file refuses the rest, so that ends the run.
    if ('bytes' in outcome) {
      const path = await atField('savePath', () => writeNew(folder, outcome.name, outcome.bytes))
      return savedWorkOf(visit.context)?.kind === 'schedule' ? keepOnce(path) : path
    }
    const shown = source.startsWith('data:') ? source.slice(0, SHOWN_ADDRESS_CHARS) : source
    visit.warn(`${shown} was not saved: ${outcome.message}`)
    return { url: shown, error: outcome }
  }
  const outcomes = await sideBySide(urls, FETCHES_AT_ONCE, save)
  const files = outcomes.filter((outcome) => typeof outcome === 'string')
  const failed = outcomes.filter((outcome) => typeof outcome !== 'string')
  failIfAllFailed(failed, urls.length, 'image')
  visit.context.reporter.log({ level: 'info', message: `Saved ${files.length} of ${urls.length} images in ${folder}.` })
  return { files, failed }
}
