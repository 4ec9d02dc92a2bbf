import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { checkHolds } from './jobs/checks.ts'
import { type Driver, type Setting, timed, type Tool } from './tools/tool.ts'

export interface Running {
  tool: Tool
  driver: Driver
  folder: string
  /** From no process to the first page loaded. */
  startMs: number
}

const undoings: (() => Promise<unknown>)[] = []
let starting: Promise<unknown> = Promise.resolve()
let stopping = Promise.resolve()
let isInterrupted = false

/** A new folder for a tool, which `stopAll` deletes. */
export async function newSetting(chromium: string): Promise<Setting> {
  const folder = await mkdtemp(join(tmpdir(), 'bench-'))
  undoings.push(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }))
  return { folder, chromium, onStop: (undo) => undoings.push(undo) }
}

async function startInNewFolder(tool: Tool, chromium: string, url: string): Promise<Running> {
  const launch = await tool.load()
  const setting = await newSetting(chromium)
  const { folder } = setting
  const { ms, answer: driver } = await timed(async () => {
    const started = await launch(setting)
    await started.open(url)
    return started
  })
  await driver.setViewport?.()
  checkHolds(await driver.snapshot(), 'of a small page')
  return { tool, driver, folder, startMs: ms }
}

/** Starts a tool on the small page at `url`. */
export function start(tool: Tool, chromium: string, url: string): Promise<Running> {
  if (isInterrupted) return Promise.reject(new Error('The run was stopped.'))
  const running = startInNewFolder(tool, chromium, url)
  starting = running.catch(() => {})
  return running
}

/** Stops every tool that was started, and deletes what it wrote. */
export function stopAll(): Promise<void> {
  stopping = stopping.then(async () => {
    for (const undo of undoings.splice(0).reverse()) await undo().catch((error) => console.error(`Stopping: ${error}`))
  })
  return stopping
}

/** A tool that is half started can't be stopped, so this lets it finish first. */
export function interrupt(): Promise<void> {
  isInterrupted = true
  return starting.then(stopAll)
}
