import { diffArrays } from 'diff'
import type { TextPart } from '../../../shared/monitor-checks'
import { isTick, splitAtTimes, stilled } from '../../../shared/ticking'

const CONTEXT_CHARS = 120
const MAX_CHARS = 30_000
/** Past this many edits two texts are shown as wholly replaced, since the time grows with its square. */
const MAX_EDITS = 600

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

/** The segmenter slows down on long texts, so it only gets what spaces don't split. */
const wordsOf = (text: string): string[] =>
  splitAtTimes(text).flatMap((stretch, index) =>
    index % 2 === 1
      ? stretch
      : stretch.split(/(\s+)/).flatMap((run) => Array.from(segmenter.segment(run), ({ segment }) => segment)),
  )

const replaced = (before: string, after: string): TextPart[] => [
  { kind: 'removed', text: before },
  { kind: 'added', text: after },
]

function byWords(before: string, after: string): TextPart[] {
  if (!before || !after || before.length + after.length > MAX_CHARS) return replaced(before, after)
  const comparator = (old: string, now: string): boolean => old === now || (old.length > 1 && isTick(old, now))
  const changes = diffArrays(wordsOf(before), wordsOf(after), { comparator, maxEditLength: MAX_EDITS })
  return (
    changes?.map(({ added, removed, value }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value.join(''),
    })) ?? replaced(before, after)
  )
}

function joined(parts: TextPart[]): TextPart[] {
  const whole: TextPart[] = []
  for (const { kind, text } of parts) {
    const last = whole.at(-1)
    if (last?.kind === kind) last.text += text
    else if (text) whole.push({ kind, text })
  }
  return whole
}

/** All of the difference: the parts that stay and are added make up `after`. */
export function wholeDifference(before: string, after: string): TextPart[] {
  const [old = [], now = []] = [before, after].map((text) => `${text}\n`.split(/(?<=\n)/))
  const changes = diffArrays(old.map(stilled), now.map(stilled), { maxEditLength: MAX_EDITS }) ?? []
  const parts: TextPart[] = []
  const from = { old: 0, now: 0 }
  const at = { old: 0, now: 0 }
  const compareUpTo = (oldEnd?: number, nowEnd?: number): void =>
    void parts.push(...byWords(old.slice(from.old, oldEnd).join(''), now.slice(from.now, nowEnd).join('')))
  for (const { added, removed, count } of changes) {
    const isSame = !added && !removed
    if (isSame) {
      compareUpTo(at.old, at.now)
      parts.push({ kind: 'same', text: now.slice(at.now, at.now + count).join('') })
    }
    if (!added) at.old += count
    if (!removed) at.now += count
    if (isSame) Object.assign(from, at)
  }
  compareUpTo()
  return joined(parts)
}

/** The words that differ with some of what stands around them, within a size that can be kept. */
export function textDifference(before: string, after: string): TextPart[] {
  const parts = wholeDifference(before, after)
  let room = MAX_CHARS
  return parts.flatMap(({ kind, text }, index) => {
    if (room <= 0) return []
    let shown = index === parts.length - 1 ? text.replace(/\n$/, '') : text
    if (kind === 'same' && shown.length > 3 * CONTEXT_CHARS) {
      const head = index > 0 ? shown.slice(0, CONTEXT_CHARS) : ''
      shown = `${head}…${index < parts.length - 1 ? shown.slice(-CONTEXT_CHARS) : ''}`
    } else if (shown.length > MAX_CHARS / 3) shown = `${shown.slice(0, MAX_CHARS / 3)}…`
    room -= shown.length + kind.length
    return shown ? [{ kind, text: shown.toWellFormed() }] : []
  })
}
