import { mkdirSync, writeFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import type { ListedHand } from '../../src/shared/hands.ts'
import type { Run } from '../../src/shared/runs.ts'
import type { Hand } from '../support/fixtures.ts'
import { reply } from '../tasks/support.ts'

export function writeHandFile({ home }: Hand, file: string, text: string): void {
  mkdirSync(join(home, 'hands'), { recursive: true })
  writeFileSync(join(home, 'hands', file), text)
}

/** Installs a Hand of the user's own. `keys` are more lines of its [hand] table. */
export function install(hand: Hand, name: string, script: string, ...keys: string[]): void {
  const approval = keys.some((key) => key.startsWith('requires_approval')) ? [] : ['requires_approval = false']
  writeHandFile(hand, `${name}.js`, script)
  writeHandFile(hand, `${name}.HAND.toml`, ['[hand]', `name = "${name}"`, ...approval, ...keys].join('\n'))
}

export const requires = (...permissions: string[]): string => `permissions.requires = ${JSON.stringify(permissions)}`

export const exec = <Output = unknown>(hand: Hand, name: string, input: object = {}, cwd?: string) =>
  hand.json<Output>(['exec', name], { input, cwd })

export const refusalOf = async (hand: Hand, name: string, input: object = {}): Promise<string> =>
  (await hand.cli(['exec', name], { input })).stderr

export const listed = async (hand: Hand, name: string): Promise<ListedHand | undefined> =>
  (await hand.json<ListedHand[]>(['list'])).find((one) => one.name === name)

/** Oldest first. */
export const runsOf = async (hand: Hand, name: string): Promise<Run[]> =>
  (await hand.json<Run[]>(['runs', '--hand', name])).toReversed()

export const statusesOf = async (hand: Hand, name: string): Promise<string[]> =>
  (await runsOf(hand, name)).map(({ status }) => status)

/** A page that is answered only once it is let go. `visits` has the query of each request. */
export function heldPage(html = '<h1>Done</h1>') {
  const { promise, resolve: letGo } = Promise.withResolvers<void>()
  const visits: string[] = []
  const route: RequestListener = (request, response) => {
    visits.push(request.url?.split('?')[1] ?? '')
    void promise.then(() => reply(response, html))
  }
  return { route, visits, letGo }
}
