import { freemem, totalmem } from 'node:os'
import { app, type WebContents } from 'electron'
import { onBeat } from '../../storage/beat'
import { type CdpSession, unawaited } from '../cdp'

const MOST_GB = Math.min(3, Math.ceil(totalmem() / 2 ** 30) / 2)
/** Asking each process is costly, so it waits until the machine's free memory has moved this far, or this long. */
const MOVED_BYTES = 200 * 2 ** 20
const LONGEST_MS = 30_000
/** V8 puts off its collections while a page loads, so a tab that keeps loading keeps all its old documents. */
const DOCUMENTS_TO_A_COLLECTION = 50
/**
 * V8 doubles the room for young objects whenever enough have survived in all, however slowly, up to 64 MB. It gives
 * that back only in a pause, which an app that keeps loading pages never makes.
 */
const DOCUMENTS_TO_OUR_OWN_COLLECTION = 1000

const watched = new Map<WebContents, (reason: string) => void>()
let allDocuments = 0
let last = { free: 0, at: 0 }

function glance(): void {
  const now = { free: freemem(), at: performance.now() }
  if (Math.abs(now.free - last.free) < MOVED_BYTES && now.at - last.at < LONGEST_MS) return
  last = now
  for (const { pid, memory } of app.getAppMetrics()) if (memory.workingSetSize > MOST_GB * 2 ** 20) end(pid)
}

/** It may be a frame's process, which Electron has no way to end. */
function end(pid: number): void {
  const users = [...watched].filter(
    ([contents]) =>
      !contents.isDestroyed() && contents.mainFrame.framesInSubtree.some((frame) => frame.osProcessId === pid),
  )
  for (const [contents, tell] of users)
    if (contents.getOSProcessId() === pid) tell(`it took over ${MOST_GB} GB of memory`)
  if (users.length > 0) process.kill(pid, 'SIGKILL')
}

/** Ends a page's process before it takes the machine's memory, since V8 limits its heap alone. `tell` comes first. */
export function limitMemory(contents: WebContents, tell: (reason: string) => void): void {
  watched.set(contents, tell)
  const stopGlancing = onBeat(glance)
  contents.once('destroyed', () => {
    watched.delete(contents)
    if (watched.size === 0) stopGlancing()
  })
}

async function collectOwnGarbage(): Promise<void> {
  const session = new (await import('node:inspector/promises')).Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  // The answer comes from inside the collection's own task, which still uses the session.
  setImmediate(() => session.disconnect())
}

export function freeOldDocuments(contents: WebContents, cdp: CdpSession): void {
  let documents = 0
  contents.on('did-navigate', () => {
    if (++documents % DOCUMENTS_TO_A_COLLECTION === 0)
      setImmediate(() => unawaited(cdp.send('HeapProfiler.collectGarbage')))
    if (++allDocuments % DOCUMENTS_TO_OUR_OWN_COLLECTION === 0) unawaited(collectOwnGarbage())
  })
}
