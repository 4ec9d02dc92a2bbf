// What is new on a page since a caller last looked. It keeps no state in common with snapshotText's `diff`.
import type { Deadline } from '../../../shared/deadline'
import type { PageChanges } from '../../../shared/in-page/agent'
import { discoverClosedRoots, discoverListeners } from '../discovery'
import type { Frame } from '../frame'
import type { Page } from '../page'
import { unlessGone } from '../refused'
import { visibleFrames } from '../visible-frames'
import { briefly } from './brief'
import { changesBetween } from './changes'

const MAX_CHARS = 2000
const MAX_TITLE_CHARS = 200
const MAX_FRAMES = 8
const REQUEST_PATIENCE_MS = 500
const FRAME_PATIENCE_MS = 300
const PAGE_PATIENCE_MS = 2000
const POLL_MS = 2

const MORE = '[There is more: take a snapshot.]'
const NONE_NOTICED = 'No change noticed so far. On a page this large, only a snapshot shows what CSS alone changed.'
const NOT_READ = '[The page is busy or moving on: take a snapshot.]'

interface News {
  kind: PageChanges['kind']
  text: string
  partial: boolean
  toolNames?: string[]
}

const UNREAD: News = { kind: 'undiscovered', text: '', partial: true }

async function newsOf(page: Page, frame: Frame): Promise<News> {
  const document = await frame.document()
  let changes = await document.ask('changes', false)
  if (changes.kind === 'undiscovered') {
    await Promise.all([discoverListeners(document), frame.localRoot === frame && discoverClosedRoots(frame)])
    changes = await document.ask('changes', true)
  }
  const withRefs = (text: string): string => page.refs.fillIn(text, document)
  if (changes.kind === 'undiscovered') return UNREAD
  if (changes.kind !== 'compared') return { ...changes, text: withRefs(changes.text) }
  const [before, after] = [withRefs(changes.before), withRefs(changes.after)]
  return { kind: 'compared', text: before === after ? '' : (changesBetween(before, after) ?? after), partial: false }
}

async function newsOfFrames(page: Page, deadline: Deadline): Promise<News[]> {
  if (page.frames.main.children.size === 0) return []
  const inTime = <Value>(work: Promise<Value>) => deadline.within(FRAME_PATIENCE_MS, work.catch(unlessGone))
  const frames = await inTime(visibleFrames(page))
  if (!frames) return [UNREAD]
  const read = async (frame: Frame, index: number): Promise<News> =>
    (index < MAX_FRAMES && (await inTime(newsOf(page, frame)))) || UNREAD
  return Promise.all(frames.map(read))
}

/** What an action asked the server for usually is what it changes. */
async function awaitAnswers({ requests, frames }: Page, since: number, deadline: Deadline): Promise<void> {
  const end = performance.now() + REQUEST_PATIENCE_MS
  while (requests.lastAskedAt >= since && performance.now() < end) {
    if (requests.awaitsData(since)) {
      await deadline.sleep(POLL_MS)
      continue
    }
    // Once drawn, the answer may have led to another request.
    await deadline.within(FRAME_PATIENCE_MS, (await frames.main.document()).ask('painted'))
    if (!requests.awaitsData(since)) return
  }
}

function tell(page: Page, main: News, frames: News[], since: number): string {
  const all = [main, ...frames]
  const { text, isAll } = briefly(all.map((news) => news.text).join('\n'), MAX_CHARS)
  const isWhole = isAll && !all.some((news) => news.partial)
  const title = `Title: ${page.title.replace(/\s+/g, ' ').slice(0, MAX_TITLE_CHARS).toWellFormed()}`
  const quiet = all.some(({ kind }) => kind === 'parts') ? NONE_NOTICED : 'No change on the page so far.'
  const heading = main.kind === 'start' ? title : text ? 'Changed:' : isWhole && quiet
  const notes = [!isWhole && MORE, page.requests.awaitsData(since) && '[The page is still waiting for its server.]']
  return [heading, text, ...notes].filter(Boolean).join('\n')
}

/**
 * The start of a new document, or else what has changed, in the lines of a snapshot. `since` is when the action began.
 * With `patient`, it waits a little for the requests that began since.
 */
export async function pageNews(page: Page, since: number, patient: boolean, deadline: Deadline): Promise<string> {
  const read = async (): Promise<string> => {
    if (patient) await awaitAnswers(page, since, deadline)
    await page.attend(deadline)
    const main = await newsOf(page, page.frames.main)
    const tools = main.toolNames ? page.tools.mention(main.toolNames) : ''
    return `${tell(page, main, await newsOfFrames(page, deadline), since)}\n${tools}`.trimEnd()
  }
  return (await deadline.within(PAGE_PATIENCE_MS, read().catch(unlessGone))) ?? NOT_READ
}
