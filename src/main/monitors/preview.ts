import { setTimeout as sleep } from 'node:timers/promises'
import type { Noise, Preview } from '../../shared/monitor-checks'
import { keyColumns, type Watch, type WatchedList } from '../../shared/monitors'
import type { Block } from '../../shared/in-page/content'
import type { CallContext } from '../commands/call'
import { compareRows } from './compare/rows'
import { checkBelievable } from './compare/soundness'
import { isSameText } from '../../shared/ticking'
import { judge } from './compare/verdict'
import type { Observation } from './read/observation'
import type { Observer } from './read/observer'

const SHOWN = { chars: 5000, rows: 20, noise: 30, noiseChars: 120 }
/** So that a clock with seconds has moved. */
const APART_MS = 1100
const TOKEN = /(?<![a-z_-])([a-z_-]*\d[a-z\d_-]*(?:[.,:/]\d+)*)/i
const HINT_CHARS = 12

const escaped = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Patterns for the numbers and tokens that differ between two texts, if nothing else does and words stand beside them. */
function patternsFor(before: string, after: string): string[] {
  const [old = [], now = []] = [before, after].map((text) => text.split(TOKEN))
  const isAlike = old.length === now.length && old.every((part, index) => index % 2 === 1 || part === now[index])
  if (!isAlike || !/\p{L}{2}/u.test(now.filter((_part, index) => index % 2 === 0).join(' '))) return []
  return now.flatMap((part, index) => {
    if (part === old[index]) return []
    const token = /^[\d.,:/-]+$/.test(part + old[index]) ? String.raw`\d[\d.,:/-]*` : String.raw`[\w.:/-]+`
    const [lead = ''] = /\S*\s?$/.exec(now[index - 1]?.slice(-HINT_CHARS) ?? '') ?? []
    const [trail = ''] = /^\s?\p{L}*/u.exec(now[index + 1]?.slice(0, HINT_CHARS) ?? '') ?? []
    if (trail.trim()) return token + escaped(trail)
    return lead.trim() ? escaped(lead) + token : part.includes(':') ? String.raw`\d+:\d\d(?::\d\d)?` : []
  })
}

function noiseInBlocks(first: Block[], second: Block[], { selector }: Watch): Noise[] {
  const [old, now] = [new Map(first), new Map(second)]
  const [oldTexts, nowTexts] = [new Set(old.values()), new Set(now.values())]
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((place): Noise[] => {
    const [before = '', after = ''] = [old.get(place), now.get(place)]
    const hasOnlyMoved = (!before || nowTexts.has(before)) && (!after || oldTexts.has(after))
    if (isSameText(before, after) || hasOnlyMoved) return []
    const patterns = patternsFor(before, after)
    if (patterns.length > 0) return patterns.map((ignoreText) => ({ ignoreText, before, after }))
    return [{ ignore: place === selector || place === 'body' ? undefined : place, before, after }]
  })
}

function noiseInRows(first: Observation, second: Observation, list: WatchedList): Noise[] {
  const [old = [], now = []] = [first, second].map(({ rows = [] }) => rows.map(({ cells }) => cells))
  const cells = compareRows(old, now, keyColumns(list)).changed.flatMap((row) => Object.entries(row.cells))
  return [...new Map(cells)].map(([column, cell]) => {
    const [before, after] = [cell.old ?? '', cell.new ?? '']
    const [ignoreText] = patternsFor(before, after)
    const inner = (list.fieldMappings[column] ?? '').replace(/^:scope\s*/, '')
    const items = list.itemSelector.replace(/\.\*$/, '')
    const ignore = second.page.json === undefined ? `:is(${items}) ${inner}` : `${items}.*.${inner}`
    const canIgnore = inner !== '' && !inner.includes('@')
    return { ...(ignoreText ? { ignoreText } : canIgnore && { ignore }), column, before, after }
  })
}

/** The lines of a JSON address begin with their paths. */
const blocksOfJson = ({ text }: Observation, { selector }: Watch): Block[] =>
  text.split('\n').map((line) => {
    const [, path = '', value = line] = /^(\S+): (.*)$/.exec(line) ?? []
    return [[selector, path].filter(Boolean).join('.'), value]
  })

/** Loads the first page twice. */
export async function preview(observer: Observer, context: CallContext, given: Watch): Promise<Preview> {
  const watch = { ...given, list: given.list && { ...given.list, pagination: undefined } }
  const load = async (): Promise<{ seen: Observation; blocks: Block[] }> => {
    let blocks: Block[] = []
    const seen = await observer.observe(context, watch, {
      async afterwards({ visit, query }, { json }) {
        if (!watch.list && json === undefined) blocks = (await visit.askAll('blocksOf', query))[0]?.answer ?? []
      },
    })
    return { seen, blocks: seen.page.json === undefined ? blocks : blocksOfJson(seen, watch) }
  }
  const first = await load()
  checkBelievable(watch, first.seen, undefined, false)
  await sleep(APART_MS, undefined, { signal: context.signal })
  const { seen, blocks } = await load()

  const isQuiet = !watch.list && isSameText(first.seen.text, seen.text)
  const noise = watch.list ? noiseInRows(first.seen, seen, watch.list) : noiseInBlocks(first.blocks, blocks, watch)
  const fresh = noise.filter(({ ignoreText = '' }) => !isQuiet && !watch.ignoreText?.includes(ignoreText))
  const distinct = new Map(fresh.map((each) => [each.ignore ?? each.ignoreText ?? each.after, each]))
  const cut = (text: string, length: number): string => text.slice(0, length).toWellFormed()
  return {
    title: seen.page.title,
    text: watch.list ? undefined : cut(seen.text, SHOWN.chars),
    sample: seen.rows?.slice(0, SHOWN.rows).map(({ cells }) => cells),
    rows: seen.rows?.length,
    value: judge(watch, seen, undefined).findings.value,
    noise: Array.from(distinct.values().take(SHOWN.noise), (each) => ({
      ...each,
      before: cut(each.before, SHOWN.noiseChars),
      after: cut(each.after, SHOWN.noiseChars),
    })),
  }
}
