// Single calls on a page that has the strip of controls. Each function checks the outcome, and gives the times.
import { setTimeout as sleep } from 'node:timers/promises'
import { BUTTONS, FIELDS } from '../pages/controls.ts'
import { times } from '../pages/dice.ts'
import type { Site } from '../pages/site.ts'
import { type Call, type Driver, refOf, series, type Timed } from '../tools/tool.ts'
import { check, checkHolds, checkPicture } from './checks.ts'

export type CallTimer = (driver: Driver, site: Site, path: string, count: number) => Promise<number[]>

const REST_MS = 250

const msOf = (results: Timed[]): number[] => results.map(({ ms }) => ms)
const everySecond = (results: Timed[]): Timed[] => results.filter((_, index) => index % 2 === 1)

/** Opens a page, and gives the refs of its controls in turn. */
async function openControls(driver: Driver, url: string, role: string, names: readonly string[]) {
  await driver.open(url)
  const snapshot = await driver.snapshot()
  const refs = names.map((name) => refOf(driver, snapshot, role, name))
  return (turn: number): string => refs[turn % refs.length] ?? ''
}

export const timeOpens: CallTimer = async (driver, site, path, count) => {
  const urls = times(count, () => site.visit(path))
  const results = await series(
    driver,
    urls.map((url) => ({ verb: 'open', url })),
  )
  check(urls.every(site.wasServed), 'The server was not asked for every page.')
  checkHolds(await driver.snapshot(), `This is ${urls.at(-1)?.split('?')[1]} of`)
  return msOf(results)
}

export const timeClicks: CallTimer = async (driver, site, path, count) => {
  const button = await openControls(driver, site.visit(path), 'button', BUTTONS)
  const results = await series(
    driver,
    times(count, (turn) => ({ verb: 'click', ref: button(turn) })),
  )
  checkHolds(await driver.snapshot(), `Clicked ${count} times`)
  return msOf(results)
}

export const timeFills: CallTimer = async (driver, site, path, count) => {
  const field = await openControls(driver, site.visit(path), 'textbox', FIELDS)
  const notes = times(count, (turn) => `Call back at ${turn + 1}.`)
  const results = await series(
    driver,
    notes.map((text, turn) => ({ verb: 'fill', ref: field(turn), text })),
  )
  checkHolds(await driver.snapshot(), `Notes: ${notes.join(' ')}`)
  return msOf(results)
}

export const timePictures: CallTimer = async (driver, site, path, count) => {
  const button = await openControls(driver, site.visit(path), 'button', BUTTONS)
  const calls = times(count, (turn): Call[] => [{ verb: 'click', ref: button(turn) }, { verb: 'picture' }])
  const pictures = everySecond(await series(driver, calls.flat()))
  for (const [turn, { answer }] of pictures.entries()) checkPicture(answer, turn + 1)
  return msOf(pictures)
}

/** With a pause after each click, as a model makes, and as some tools' own click does. */
export const timePicturesAtRest: CallTimer = async (driver, site, path, count) => {
  const button = await openControls(driver, site.visit(path), 'button', BUTTONS)
  const pictures: Timed[] = []
  for (let turn = 0; turn < count; turn++) {
    await series(driver, [{ verb: 'click', ref: button(turn) }])
    await sleep(REST_MS)
    pictures.push(...(await series(driver, [{ verb: 'picture' }])))
  }
  for (const [turn, { answer }] of pictures.entries()) checkPicture(answer, turn + 1)
  return msOf(pictures)
}

/** The first whole snapshot after loading each page. */
export async function firstSnapshots(driver: Driver, urls: string[]): Promise<{ ms: number; text: string }[]> {
  const calls = urls.flatMap((url): Call[] => [{ verb: 'open', url }, { verb: 'snapshot' }])
  return everySecond(await series(driver, calls)).map(({ ms, answer }) => ({ ms, text: String(answer) }))
}

export const timeSnapshots: CallTimer = async (driver, site, path, count) => {
  const urls = times(count, () => site.visit(path))
  const snapshots = await firstSnapshots(driver, urls)
  for (const [turn, { text }] of snapshots.entries()) checkHolds(text, `This is ${urls[turn]?.split('?')[1]} of`)
  return snapshots.map(({ ms }) => ms)
}
