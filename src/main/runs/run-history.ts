import { readFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { HandError, toErrorData } from '../../shared/errors'
import { unawaited } from '../browser/cdp'
import { writeWhole } from '../files/write'
import type { Database } from '../storage/database'
import { RunStore } from '../storage/run-store'

export const MAX_RUNS = 500
export const MAX_AGE_MS = 30 * 86_400_000

const CUT_OFF = new HandError('internal_error', 'Browser Hand ended while this run was under way.', {
  remedy: 'Check how far it got, then start it again if it is still wanted.',
})

/** Runs on disk: a row for each, and a folder with its pictures and its result. */
export class RunHistory {
  readonly rows: RunStore

  constructor(
    database: Database,
    private readonly root: string,
  ) {
    this.rows = new RunStore(database)
    for (const id of this.rows.unfinished()) this.#recordCutOff(id)
    this.prune()
  }

  folderOf(id: string): string {
    return join(this.root, id)
  }

  async saveResult(id: string, result: unknown): Promise<void> {
    if (result !== undefined) await writeWhole(this.#resultPath(id), JSON.stringify(result))
  }

  resultOf(id: string): unknown {
    try {
      return JSON.parse(readFileSync(this.#resultPath(id), 'utf8'))
    } catch {
      // It has none, or someone has tidied the folder.
      return undefined
    }
  }

  prune(): void {
    unawaited(...this.rows.prune(MAX_RUNS, Date.now() - MAX_AGE_MS).map((id) => this.#removeFolder(id)))
  }

  /** Deletes the folders that belong to no run. */
  async sweep(isInMemory: (id: string) => boolean): Promise<void> {
    const folders = await readdir(this.root)
    const stored = new Set(this.rows.ids())
    for (const id of folders) if (!stored.has(id) && !isInMemory(id)) await this.#removeFolder(id)
  }

  #recordCutOff(id: string): void {
    const stored = this.rows.find(id)
    if (!stored) return
    const endedAt = stored.detail.log.at(-1)?.time ?? stored.run.startedAt
    const run = {
      ...stored.run,
      status: 'failed',
      endedAt,
      tabId: undefined,
      waitingFor: undefined,
      error: toErrorData(CUT_OFF),
    } as const
    this.rows.save({ ...stored, run })
  }

  #resultPath(id: string): string {
    return join(this.folderOf(id), 'result.json')
  }

  #removeFolder(id: string): Promise<void> {
    return rm(this.folderOf(id), { recursive: true, force: true })
  }
}
