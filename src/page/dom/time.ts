import { Refused } from '../refusal'

// A frame that is off the screen, or in a page that nobody sees, may never be drawn.
const FRAME_PATIENCE_MS = 100
const PAGE_PAINT_PATIENCE_MS = 3000

/** A frame's first document hands this world on to the second, which has queries of its own. */
const noScripts = new WeakMap<Document, MediaQueryList>()

/** In a sandbox that allows no scripts, our timers and listeners never run either. */
export function runsScripts(): boolean {
  const query = noScripts.get(document) ?? matchMedia('(scripting: none)')
  noScripts.set(document, query)
  return !query.matches
}

/** How many timers and frames we have asked for ourselves. */
const ours = { timers: 0, frames: 0 }

function setTimer(callback: () => void, ms = 0): number {
  ours.timers++
  return window.setTimeout(callback, ms)
}

/** The last two frames that we saw: the time that names each, and when our first callback in it ran. */
let seenFrames: { id: number; at: number }[] = []

export function askForFrame(callback: () => void): number {
  ours.frames++
  return requestAnimationFrame((id) => {
    if (seenFrames.at(-1)?.id !== id) seenFrames = [...seenFrames.slice(-1), { id, at: performance.now() }]
    callback()
  })
}

export const pause = (ms = 0): Promise<void> =>
  new Promise((resolve) => (runsScripts() ? setTimer(resolve, ms) : resolve()))

export const nextFrame = (patienceMs = FRAME_PATIENCE_MS): Promise<void> =>
  new Promise((resolve) => {
    if (!runsScripts()) return resolve()
    const timer = setTimer(resolve, patienceMs)
    askForFrame(() => {
      clearTimeout(timer)
      resolve()
    })
  })

/**
 * Waits until two frames have begun since `msAgo`. The second begins only once the first has been rastered, which
 * takes a large page a long time.
 */
export async function painted(msAgo = 0): Promise<void> {
  const patienceMs = window === top ? PAGE_PAINT_PATIENCE_MS : FRAME_PATIENCE_MS
  const since = performance.now() - msAgo
  for (let begun = seenFrames.filter(({ at }) => at > since).length; begun < 2; begun++) await nextFrame(patienceMs)
}

export interface Scheduled {
  timer: boolean
  frame: boolean
}

/**
 * Gives a function that tells whether the page has set a timer or asked for a frame since now. All worlds draw those
 * ids from one counter, so a gap between two of ours is the page's. This is how we wait only where there is cause.
 */
export function watchScheduling(): () => Scheduled {
  const countTheirs = (): [timers: number, frames: number] => {
    const [timer, frame] = [setTimer(() => {}), askForFrame(() => {})]
    clearTimeout(timer)
    cancelAnimationFrame(frame)
    return [timer - ours.timers, frame - ours.frames]
  }
  let last = countTheirs()
  return () => {
    const [timers, frames] = last
    last = countTheirs()
    return { timer: last[0] > timers, frame: last[1] > frames }
  }
}

/** Resolves once the document is parsed and its deferred scripts have run, or once it has loaded. */
export function reached(stage: 'parsed' | 'loaded'): Promise<void> {
  const [timing] = performance.getEntriesByType('navigation')
  const parsed = timing instanceof PerformanceNavigationTiming ? timing.domContentLoadedEventStart > 0 : true
  const { readyState } = document
  // A script that writes into a blank page seldom closes it, and then it is for ever being parsed.
  const canBeRead = (readyState === 'interactive' && parsed) || timing?.name === 'about:blank'
  if (readyState === 'complete' || (stage === 'parsed' && canBeRead)) return Promise.resolve()
  if (!runsScripts()) throw new Refused('timeout', 'It is still loading.')
  return new Promise((resolve) => {
    if (stage === 'parsed') document.addEventListener('DOMContentLoaded', () => resolve())
    document.addEventListener('readystatechange', () => document.readyState === 'complete' && resolve())
  })
}
