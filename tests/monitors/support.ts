import type { RequestListener, ServerResponse } from 'node:http'
import type { Check } from '../../src/shared/monitor-checks.ts'
import type { Hand, Routes, Site } from '../support/fixtures.ts'

export type { Check }

export interface Stage {
  hand: Hand
  serve(routes: Routes): Promise<Site>
}

/** HTML, with a status and headers if it has any. */
export type Answer = string | [body: string, status: number, headers?: Record<string, string>]
/** The answers of a site by path, or that of its one page. */
export type Version = Answer | Record<string, Answer>

export function reply(response: ServerResponse, answer: Answer | undefined): void {
  const [body, status = 200, headers = {}] = typeof answer === 'string' ? [answer] : (answer ?? ['Not found', 404])
  response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body)
}

export const json = (data: unknown, status = 200): Answer => [
  JSON.stringify(data),
  status,
  { 'content-type': 'application/json' },
]

/** Routes that give every path to one handler. */
export const everyPath = (handler: RequestListener): Routes => new Proxy({}, { get: () => handler })

export async function addMonitor(hand: Hand, input: object) {
  const { id } = await hand.json<{ id: string }>(['monitor', 'add'], { input: { interval: 86_400, ...input } })
  return { id, check: () => hand.json<Check>(['monitor', 'check', id]) }
}

/** Checks a site once in each of its versions. {BASE} in the input is the site's address. */
export async function checksOf(
  { hand, serve }: Stage,
  input: object,
  versions: Version[],
  onCheck?: (check: Check) => void,
): Promise<Check[]> {
  let current = versions[0]
  const { base } = await serve(
    everyPath(({ url = '' }, response) => {
      const site = typeof current === 'string' || Array.isArray(current) ? { '/': current } : current
      reply(response, site?.[url])
    }),
  )
  const { id, check } = await addMonitor(hand, {
    url: base,
    ...JSON.parse(JSON.stringify(input).replaceAll('{BASE}', base)),
  })
  await hand.must(['monitor', 'pause', id])
  const checks: Check[] = []
  for (current of versions) checks.push(await check())
  for (const each of checks) onCheck?.(each)
  await hand.must(['monitor', 'remove', id])
  return checks
}

/** A check in a word or a few: its status, its number or rows, and ! if it alerted. */
export function gist({ status, alerted, value, added = [], removed = [], changed = [], partial }: Check): string {
  const first = (row: object): unknown => Object.values(row)[0]
  const rows = [
    ...added.map((row) => `+${first(row)}`),
    ...removed.map((row) => `-${first(row)}`),
    ...changed.map(({ key }) => `~${key}`),
  ]
  return [status + (alerted ? '!' : ''), value ?? [], rows, partial ? 'partial' : []].flat().join(' ')
}

/** What a monitor is given, and each version of its site with the gist of its check. */
export type Story = [input: object, ...checks: [version: Version, gist: string][]]

/** Tells stories side by side, and gives what was found and what should have been. */
export async function tell(stage: Stage, stories: Record<string, Story>): Promise<[found: object, expected: object]> {
  const told = Object.entries(stories).map(async ([name, [input, ...steps]]) => {
    const checks = await checksOf(
      stage,
      input,
      steps.map(([version]) => version),
    )
    const explained = (check: Check, index: number): string =>
      gist(check) === steps[index]?.[1] || !check.error ? gist(check) : `${gist(check)}: ${check.error.message}`
    return [name, checks.map(explained)]
  })
  const expected = Object.entries(stories).map(([name, [, ...steps]]) => [name, steps.map(([, wanted]) => wanted)])
  return [Object.fromEntries(await Promise.all(told)), Object.fromEntries(expected)]
}
