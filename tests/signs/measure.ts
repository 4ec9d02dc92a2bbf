import { readFileSync } from 'node:fs'
import type { Hand, Routes, Site } from '../support/fixtures.ts'

/** A page's HTML, marked as changes.js describes. A target is clicked, unless it is `data-target="fill"`. */
export interface Sample {
  html: string
  inFrame?: boolean
}
export type Samples = Record<string, Sample>

export const mark = (isTarget: boolean, how = ''): string => (isTarget ? `data-target${how && `="${how}"`}` : '')
export const each = <Item>(items: Item[], draw: (item: Item, index: number) => string): string =>
  items.map(draw).join('')

interface Trial {
  page: string
  target: number
  kinds: string[]
  seed: number
}

/** `right` and `wrong` are what the page saw. */
type Outcome = 'right' | 'wrong' | 'stopped'
export interface Result extends Trial {
  signs: Outcome
  css: Outcome
  error?: string
}

const KINDS = ['ids', 'classes', 'wrappers', 'order', 'wording']
const CHANGES = readFileSync(new URL('changes.js', import.meta.url), 'utf8')
const SIDE_BY_SIDE = 4

const actsOf = ({ html }: Sample): string[] =>
  Array.from(html.matchAll(/data-target(="fill")?/g), ([, fill]) => (fill ? 'fill' : 'click'))

export function routesOf(samples: Samples): Routes {
  return Object.fromEntries(
    Object.entries(samples).flatMap(([name, { html, inFrame }]) => {
      const page = `<body>${html}<script>${CHANGES}</script>`
      const shell = `<nav><a href="/">首页</a></nav><iframe src="/inner/${name}" width="1000" height="600"></iframe>`
      return inFrame
        ? [
            [`/${name}`, shell],
            [`/inner/${name}`, page],
          ]
        : [[`/${name}`, page]]
    }),
  )
}

/** In turn: each kind alone, a removed target, two mixtures, all kinds at once, and a mixture with a removed target. */
function trialsOf(samples: Samples, count: number, firstSeed: number): Trial[] {
  const targets = Object.entries(samples).flatMap(([page, sample]) =>
    actsOf(sample).map((_, target) => ({ page, target })),
  )
  let state = firstSeed
  const below = (limit: number): number =>
    Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit)
  const mixture = (): string[] => {
    const left = KINDS.filter(() => below(2) === 0)
    return left.length > 1 ? left : mixture()
  }
  return Array.from({ length: count }, (_, index) => {
    const plans = [...KINDS.map((kind) => [kind]), ['removed'], mixture(), mixture(), KINDS, [...mixture(), 'removed']]
    const { page = '', target = 0 } = targets[below(targets.length)] ?? {}
    return { page, target, kinds: plans[index % plans.length] ?? [], seed: firstSeed + index }
  })
}

const ACT = `const act = (how, target, timeout) => how === 'fill' ? fillInput(target, 'Ada', { timeout }) : click(target, { timeout })`

/** Acts once on each target of a page, and keeps that as a task. Gives the targets in both forms. */
async function record(
  hand: Hand,
  { base }: Site,
  page: string,
  acts: string[],
): Promise<{ css: string[]; signs: unknown[] }> {
  const id = `${page}-${new URL(base).port}`
  const css = await hand.run<string[]>(
    `${ACT}
    await gotoAndWait('${base}/${page}'); await waitForLoad()
    const paths = await js('paths')
    for (const [index, how] of ${JSON.stringify(acts)}.entries()) await act(how, paths[index])
    await saveAsTemplate('${id}')
    return paths`,
  )
  const { task } = await hand.json<{ task: { steps: { target?: unknown }[] } }>(['task', 'show', id])
  return { css, signs: task.steps.flatMap(({ target }) => target ?? []) }
}

const REPLAY = `${ACT}
  const play = async (url, how, target, timeout) => {
    await gotoAndWait(url); await waitForLoad()
    const error = await act(how, target, timeout).then(() => undefined, (failure) => failure.message)
    const reached = await js('reached')
    return [reached.includes('wrong') ? 'wrong' : reached.length > 0 && !error ? 'right' : 'stopped', error]
  }
  const results = []
  for (const { trial, url, how, path, lasting, timeout } of input.plays) {
    const [signs, error] = await play(url, how, lasting, timeout)
    const [css] = input.withCss ? await play(url, how, path, timeout / 2) : ['stopped']
    results.push({ ...trial, signs, css, error })
  }
  return results`

export async function measure(
  hand: Hand,
  site: Site,
  samples: Samples,
  { count, firstSeed, withCss }: { count: number; firstSeed: number; withCss: boolean },
): Promise<Result[]> {
  const trials = trialsOf(samples, count, firstSeed)
  const plays = []
  for (const [page, sample] of Object.entries(samples)) {
    const acts = actsOf(sample)
    const { css, signs } = await record(hand, site, page, acts)
    if (signs.length !== acts.length) throw new Error(`The task of ${page} lacks steps.`)
    for (const trial of trials.filter((one) => one.page === page)) {
      const { target, kinds, seed } = trial
      const url = `${site.base}/${page}?target=${target}&kinds=${kinds.join()}&seed=${seed}`
      // Long enough for a repair, which waits in case the unchanged element is only late.
      const timeout = kinds.includes('removed') ? 1.2 : 3
      plays.push({ trial, url, how: acts[target], path: css[target], lasting: signs[target], timeout })
    }
  }
  const shares = Object.values(Object.groupBy(plays, (_, index) => index % SIDE_BY_SIDE))
  const played = shares.map((share, index) =>
    hand.run<Result[]>(REPLAY, { space: `replay ${index}`, input: { plays: share, withCss } }),
  )
  return (await Promise.all(played)).flat()
}

export function figuresOf(
  results: Result[],
  way: 'signs' | 'css',
): { existing: number; finished: number; wrong: number } {
  const existing = results.filter(({ kinds }) => !kinds.includes('removed'))
  return {
    existing: existing.length,
    finished: existing.filter((result) => result[way] === 'right').length,
    wrong: results.filter((result) => result[way] === 'wrong').length,
  }
}
