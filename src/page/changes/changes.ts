// What has changed in the document since a caller was last told of it.
import { FRAME_MARK, NODE_MARK, type PageChanges } from '../../shared/in-page/agent'
import { type Reading, walkFrom } from '../snapshot/reading'
import { toolNames } from '../tools/testing-object'
import { readParts } from './parts'
import { fieldStates, Watch } from './watch'

/** A page of up to this many elements is read whole and compared, which also sees what only CSS changed. */
const SMALL_PAGE = 2500
const START_BUDGET = 500
const MAX_TOLD_CHARS = 100_000

interface Baseline {
  lines: string[]
  /** The lines are those of the whole document, and it is small. */
  comparable: boolean
  /** What has been told of a large page since its lines were read. */
  told: string
  shadows: ShadowRoot[]
  fields: Map<Element, string>
  watch: Watch
}

let baseline: Baseline | undefined

const withoutFrames = (lines: string[]): string[] => lines.filter((line) => !line.includes(FRAME_MARK))
const textOf = (lines: string[]): string => withoutFrames(lines).join('\n').toWellFormed()

function watchFrom(state: Pick<Baseline, 'lines' | 'comparable' | 'told' | 'shadows'>): Baseline {
  baseline?.watch.stop()
  return (baseline = { ...state, fields: fieldStates(state.shadows), watch: new Watch(state.shadows) })
}

/** Takes a reading of the whole document as what the caller knows. */
export function remember({ modal, rest, complete, elements, shadows }: Reading): Baseline {
  return watchFrom({ lines: [...modal, ...rest], comparable: complete && elements <= SMALL_PAGE, told: '', shadows })
}

/** Leaves out the lines that both begin and end with, so that little has to travel. */
function differing(before: string[], after: string[]): PageChanges {
  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && before[head] === after[head]) head++
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const middle = (lines: string[]): string => textOf(lines.slice(head, lines.length - tail))
  return { kind: 'compared', before: middle(before), after: middle(after) }
}

function start(reading: Reading): PageChanges {
  return { kind: 'start', text: textOf(remember(reading).lines), partial: !reading.complete, toolNames: toolNames() }
}

function changedParts(last: Baseline): PageChanges {
  const { records } = last.watch
  if (!records) return start(walkFrom(document.documentElement, START_BUDGET))
  const refilled = [...fieldStates(last.shadows)]
    .filter(([field, state]) => (last.fields.get(field) ?? state) !== state)
    .map(([field]) => field)
  const seen = (text: string): boolean => last.told.includes(text) || last.lines.some((line) => line.includes(text))
  const { lines, partial, shadows } = readParts(records, refilled, seen)
  const text = textOf(lines)
  watchFrom({
    lines: last.lines,
    comparable: false,
    told: `${last.told}\n${text}`.slice(-MAX_TOLD_CHARS),
    shadows: [...new Set([...last.shadows, ...shadows])].filter(({ isConnected }) => isConnected),
  })
  return { kind: 'parts', text, partial }
}

/** `discovered` says that the main process has just told us of listeners and closed shadow roots. */
export function changes(discovered: boolean): PageChanges {
  const last = baseline
  const looksSmall = document.getElementsByTagName('*').item(SMALL_PAGE) === null
  // Much of a long document may be hidden, and shadow roots may hide how long it is.
  const canReadWhole = last ? last.comparable || (looksSmall && last.shadows.length === 0) : looksSmall
  if (last && !canReadWhole) return changedParts(last)
  const canDiscover = looksSmall && !discovered
  if (canDiscover && last?.watch.mayHaveNewElements) return { kind: 'undiscovered' }

  const reading = walkFrom(document.documentElement, canReadWhole ? SMALL_PAGE : START_BUDGET)
  // Discovery would double the cost of telling how a page starts, so it is for pages that show no control without it.
  const hasControl = (lines: string[]): boolean => lines.some((line) => line.includes(NODE_MARK))
  if (canDiscover && !last && !hasControl(reading.modal) && !hasControl(reading.rest)) return { kind: 'undiscovered' }
  if (last && !reading.complete) return changedParts(last)
  return last?.comparable ? differing(last.lines, remember(reading).lines) : start(reading)
}
