/** A shop whose pages have outages, load slowly, shuffle their rows and sometimes really change, all by a seed. */
import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { addMonitor, type Answer, everyPath, gist, json, reply, type Stage } from './support.ts'

const TROUBLES = ['error', 'limit', 'reset', 'blank', 'maintenance', 'captcha', 'sign-in'] as const
type Trouble = (typeof TROUBLES)[number]

const STAND_INS: Record<Exclude<Trouble, 'reset'>, Answer> = {
  error: ['<h1>Oops</h1>', 502],
  limit: ['Slow down', 429],
  blank: '<div id="app"></div>',
  maintenance: '<title>Shop</title><h1>We’ll be back soon</h1><p>Sorry for the trouble.</p>',
  captcha: '<h1>请完成安全验证</h1><p>拖动滑块完成拼图</p>',
  'sign-in': ['', 302, { location: '/login' }],
}
const LOGIN = '<form><input name="user"><input type="password"><button>Sign in</button></form>'
const PAGE_ROWS = 4

type Item = [name: string, cents: number]

interface Day {
  items: Item[]
  /** Which of a check's requests goes wrong, and how. */
  trouble?: { kind: Trouble; at: number }
  delayMs: number
  timerMs: number
  age: string
  advert: number
}

/** Mulberry32. */
function diceOf(seed: number): (sides: number) => number {
  return (sides) => {
    seed = (seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) % sides
  }
}

const euros = (cents: number): string => (cents / 100).toLocaleString('de', { style: 'currency', currency: 'EUR' })
const rowsOf = (items: Item[], age: string): string =>
  items.map(([name, cents]) => `<li><b>${name}</b> <i>${euros(cents)}</i> <small>${age}</small></li>`).join('')
const framed = ({ advert }: Day, main: string): string =>
  `<html lang="de"><title>Shop</title><nav>Start Katalog</nav><aside>Angebot ${advert}</aside><main>${main}</main>`
const sorted = (items: Item[]): Item[] => items.toSorted(([a], [b]) => a.localeCompare(b))

const list = { itemSelector: 'li', fieldMappings: { name: 'b', price: 'i', age: 'small' }, key: 'name' }
const FETCHING = `<h1>Lager</h1><ul><p>Loading…</p></ul><script>
  fetch('/api').then((answer) => answer.json()).then(({ html, timerMs }) => {
    setTimeout(() => (document.querySelector('ul').innerHTML = html), timerMs)
  }, () => (document.querySelector('ul').innerHTML = ''))</script>`
const fetched = (path: string, day: Day, items: Item[]): Answer =>
  path === '/api' ? json({ html: rowsOf(items, day.age), timerMs: day.timerMs }) : framed(day, FETCHING)

interface Kind {
  input: object
  /** How many requests a check makes at least. */
  requests: number
  answer(path: string, day: Day): Answer
}

const KINDS: Record<string, Kind> = {
  text: {
    input: { ignore: ['aside'] },
    requests: 1,
    answer: (_path, day) => framed(day, `<ul>${rowsOf(sorted(day.items), day.age)}</ul>`),
  },
  'late text': {
    input: { selector: 'main' },
    requests: 2,
    answer: (path, day) => fetched(path, day, sorted(day.items)),
  },
  'late list': { input: { list }, requests: 2, answer: (path, day) => fetched(path, day, day.items) },
  'paged list': {
    input: { list: { ...list, pagination: { next: 'a' } } },
    requests: 2,
    answer(path, day) {
      const end = PAGE_ROWS * Number(path.slice(1) || 1)
      const next = end < day.items.length ? `<a href="/${end / PAGE_ROWS + 1}">Weiter</a>` : ''
      return framed(day, `<ul>${rowsOf(day.items.slice(end - PAGE_ROWS, end), day.age)}</ul>${next}`)
    },
  },
}

export interface Tally {
  checks: number
  changes: number
  outages: number
  faults: string[]
}

/** What a check should say of the rows, as `gist` words it, in any order. */
function news(known: Map<string, number>, items: Item[]): string[] {
  const now = new Map(items)
  const gone = [...known.keys()].filter((name) => !now.has(name)).map((name) => `-${name}`)
  return [
    ...gone,
    ...items.flatMap(([name, cents]) => (known.has(name) ? (known.get(name) === cents ? [] : `~${name}`) : `+${name}`)),
  ]
}

async function follow(
  { hand, serve }: Stage,
  name: string,
  kind: Kind,
  seed: number,
  count: number,
  tally: Tally,
): Promise<void> {
  const roll = diceOf(seed)
  let serial = 0
  const fresh = (): Item => [`Ware${++serial}`, 100_000 + roll(50_000)]
  let day: Day = { items: Array.from({ length: 7 }, fresh), delayMs: 0, timerMs: 0, age: 'just now', advert: 0 }
  let requests = 0
  const answer = async (path: string, response: ServerResponse): Promise<unknown> => {
    if (path === '/favicon.ico' || path === '/login') return reply(response, LOGIN)
    const { trouble, delayMs } = day
    const isHit = trouble !== undefined && requests++ >= trouble.at
    await sleep(delayMs)
    if (!isHit) return reply(response, kind.answer(path, day))
    if (trouble.kind === 'reset') return response.destroy()
    reply(response, path === '/api' ? STAND_INS.error : STAND_INS[trouble.kind])
  }
  const { base } = await serve(everyPath(({ url = '' }, response) => void answer(url, response)))
  const { id, check } = await addMonitor(hand, { url: base, ...kind.input })
  await hand.must(['monitor', 'pause', id])
  await check()
  const known = new Map(day.items)

  for (let number = 1; number <= count; number++) {
    const items = [...day.items]
    const [deed, place] = [roll(12), roll(items.length)]
    if (deed === 0 && items.length < 11) items.push(fresh())
    if (deed === 1 && items.length > 5) items.splice(place, 1)
    if (deed === 2) items[place] = [items[place]?.[0] ?? '', fresh()[1]]
    day = {
      items: items
        .map((item) => ({ item, rank: roll(1000) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
      trouble:
        roll(5) === 0 ? { kind: TROUBLES[roll(TROUBLES.length)] ?? 'error', at: roll(kind.requests) } : undefined,
      delayMs: roll(8) === 0 ? roll(700) : 0,
      timerMs: roll(8) === 0 ? roll(700) : 0,
      age: [`${2 + roll(50)} minutes ago`, `${1 + roll(9)} 小时前`, 'yesterday'][roll(3)] ?? '',
      advert: roll(1000),
    }
    requests = 0
    const result = await check()
    const expected = news(known, day.items)
    const [status = '', ...told] = gist(result)
      .split(' ')
      .filter((word) => word !== 'partial')
    let isRight: boolean
    if (day.trouble) {
      // A scan that broke off may tell of the pages that it reached, though never of a removal.
      const isPartlyTold = Boolean(result.partial) && told.every((word) => expected.includes(word) && word[0] !== '-')
      isRight = result.alerted ? isPartlyTold : status === 'failed' || status === 'signed_out'
      for (const [item, cents] of day.items) if (told.some((word) => word.slice(1) === item)) known.set(item, cents)
    } else {
      const hasRows = result.rows === undefined || told.sort().join() === expected.sort().join()
      isRight = hasRows && status === (expected.length > 0 ? 'changed!' : 'unchanged')
      known.clear()
      for (const [item, cents] of day.items) known.set(item, cents)
    }
    tally.checks++
    tally.outages += Number(day.trouble !== undefined)
    tally.changes += Number(!day.trouble && expected.length > 0)
    if (!isRight)
      tally.faults.push(
        `${name}, check ${number}: ${gist(result)} for [${expected}] in ${JSON.stringify(day.trouble)}. ${result.error?.message ?? ''}`,
      )
  }
  await hand.must(['monitor', 'remove', id])
}

/** Checks each kind of page `count` times, side by side, and compares each result with what really happened. */
export async function weather(stage: Stage, seed: number, count: number): Promise<Tally> {
  const tally: Tally = { checks: 0, changes: 0, outages: 0, faults: [] }
  await Promise.all(
    Object.entries(KINDS).map(([name, kind], index) => follow(stage, name, kind, seed * 10 + index, count, tally)),
  )
  return tally
}
