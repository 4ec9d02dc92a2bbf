import type { Database } from '../storage/database'

/** What a job carries over a restart. */
export interface JobRecord {
  /** The timing that `dueAt` came from, as JSON. */
  timing: string
  dueAt: number
  failures: number
  paused: boolean
  savedAt: number
}

/** The record whose `paused` stands for all jobs. */
const ALL = '*'

export class JobStore {
  readonly #select
  readonly #replace
  readonly #delete

  constructor(database: Database) {
    this.#select = database.prepare('SELECT * FROM jobs WHERE id = ?')
    this.#replace = database.prepare('REPLACE INTO jobs VALUES (?, ?, ?, ?, ?, ?)')
    this.#delete = database.prepare('DELETE FROM jobs WHERE id = ?')
  }

  get(id: string): JobRecord | undefined {
    const row = this.#select.get(id)
    if (!row) return undefined
    return {
      timing: String(row.timing),
      dueAt: Number(row.due_at),
      failures: Number(row.failures),
      paused: !!row.paused,
      savedAt: Number(row.saved_at),
    }
  }

  save(id: string, { timing, dueAt, failures, paused, savedAt }: JobRecord): void {
    this.#replace.run(id, timing, dueAt, failures, Number(paused), savedAt)
  }

  remove(id: string): void {
    this.#delete.run(id)
  }

  get allPaused(): boolean {
    return this.get(ALL)?.paused ?? false
  }

  set allPaused(paused: boolean) {
    this.save(ALL, { timing: '', dueAt: 0, failures: 0, paused, savedAt: 0 })
  }
}
