// The jobs that only Browser Hand does.
import { setTimeout as sleep } from 'node:timers/promises'
import { times } from '../pages/dice.ts'
import type { Site } from '../pages/site.ts'
import { megabytesOf } from '../processes.ts'
import type { Running } from '../running.ts'
import { handIn } from '../tools/hand.ts'
import { outputOf } from '../tools/program.ts'
import { type Call, series, timed } from '../tools/tool.ts'
import { type CallTimer, timeClicks, timeFills, timeOpens, timePictures, timeSnapshots } from './calls.ts'
import { checkHolds } from './checks.ts'
import type { Samples } from './compared.ts'

export const COMMANDS: Record<string, CallTimer> = {
  open: timeOpens,
  click: timeClicks,
  fill: timeFills,
  snapshot: timeSnapshots,
  picture: timePictures,
}
export const SIZES = [
  { name: 'small', path: '/small', count: 5 },
  { name: 'large', path: '/table', count: 3 },
]
export const SPACE_COUNTS = [1, 8]

export const commandColumn = (command: string, size: string, spaces: number): string =>
  `${command}, ${size} page, Spaces: ${spaces}`

const CLI_CALLS = 20
const MORE_SPACES = 8
const SETTLE_MS = 2000

const OPEN_SPACES = `
  for (const [index, url] of input.entries()) {
    await useOrCreateTaskSpace('other-' + index)
    await gotoAndWait(url)
    cliLog(await readText())
  }`

/** Opens more Spaces in the app, each on the small page. */
export async function openSpaces({ folder }: Running, site: Site, count: number): Promise<void> {
  const urls = times(count, () => site.visit('/small'))
  const texts = await outputOf(handIn(folder), ['run', '-', '--input', JSON.stringify(urls)], OPEN_SPACES)
  for (const url of urls) checkHolds(texts, `This is ${url.split('?')[1]} of`)
}

/** A snapshot through the CLI in turns with an empty Node program, and the same snapshot inside a script. */
export async function timeCliCall({ driver: script, folder }: Running): Promise<Samples> {
  // The Node that the set-up may install has no code cache, and takes three times as long to load its own modules.
  const hand = { ...handIn(folder), command: process.env.npm_node_execpath ?? process.execPath }
  const [cli, node]: [number[], number[]] = [[], []]
  while (cli.length < CLI_CALLS) {
    node.push((await timed(() => outputOf({ ...hand, args: [] }, ['-e', '0']))).ms)
    const { ms, answer } = await timed(() => outputOf(hand, ['snapshot']))
    checkHolds(answer, 'of a small page')
    cli.push(ms)
  }
  const inside = await series(
    script,
    times(CLI_CALLS, (): Call => ({ verb: 'snapshot' })),
  )
  return { 'CLI call': cli, Node: node, Command: inside.map(({ ms }) => ms) }
}

export async function measureMemory(app: Running, site: Site): Promise<Samples> {
  const { pid } = JSON.parse(await outputOf(handIn(app.folder), ['status', '--json']))
  const before = await sleep(SETTLE_MS).then(() => megabytesOf(pid))
  await openSpaces(app, site, MORE_SPACES)
  const after = await sleep(SETTLE_MS).then(() => megabytesOf(pid))
  return { 'App memory': [before], 'Space memory': [(after - before) / MORE_SPACES] }
}
