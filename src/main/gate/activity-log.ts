import { Emitter } from '../../shared/emitter'
import { messageOf } from '../../shared/errors'
import type { ActivityEntry, ActivityQuery, Happening, Who } from '../../shared/gate'
import type { Space } from '../browser/space'
import { atOnce, type Database } from '../storage/database'
import { withoutParameters } from './asks'
import { type Identity, whoOf } from './identity'
import type { Redactor } from './redactor'

export const MAX_ENTRIES = 20_000
/** Decisions are counted by themselves, so that a busy script can't push them out. */
const MAX_DECISIONS = 5000
const MAX_EPHEMERAL = 1000
const MAX_TEXT_CHARS = 300
const FLUSH_MS = 1000

interface Noted {
  time: number
  by: Identity | Who
  space: Space | undefined
  what: Happening
}

const isDecision = ({ what }: ActivityEntry): boolean => what.kind !== 'command' || what.reason !== undefined

/** Who did what in which Space. Noting costs a push; the rest is done a second later, for many at once. */
export class ActivityLog {
  readonly events = new Emitter<{ changed: [] }>()
  #noted: Noted[] = []
  #ephemeral: ActivityEntry[] = []
  #last: { entry: ActivityEntry; likeness: string } | undefined
  #lastId: number
  #timer: NodeJS.Timeout | undefined

  constructor(
    private readonly database: Database,
    private readonly redactor: Pick<Redactor, 'data'>,
  ) {
    this.#lastId = Number(database.prepare('SELECT max(id) AS id FROM activity').get()?.id)
  }

  add(by: Identity | Who, space: Space | undefined, what: Happening): void {
    this.#noted.push({ time: Date.now(), by, space, what })
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS).unref()
  }

  /** Newest first. */
  list({ limit, before = Number.MAX_SAFE_INTEGER, spaceId, caller, onlyDecisions }: ActivityQuery): ActivityEntry[] {
    // Not a flush, whose event would make the window ask again at once, and so on for as long as anything happens.
    this.#enterNoted()
    const stored = this.database
      .prepare(
        `SELECT entry FROM activity WHERE id < :before AND decision >= :decision
         AND (:spaceId IS NULL OR space_id = :spaceId) AND (:caller IS NULL OR caller = :caller)
         ORDER BY id DESC LIMIT :limit`,
      )
      .all({ before, decision: onlyDecisions ? 1 : 0, spaceId: spaceId ?? null, caller: caller ?? null, limit })
      .map(({ entry }): ActivityEntry => JSON.parse(String(entry)))
    const fits = (entry: ActivityEntry): boolean =>
      entry.id < before &&
      (!onlyDecisions || isDecision(entry)) &&
      (!spaceId || entry.space?.id === spaceId) &&
      (!caller || entry.who.kind === caller)
    return [...stored, ...this.#ephemeral.filter(fits)].sort((a, b) => b.id - a.id).slice(0, limit)
  }

  clear(): void {
    this.#noted = []
    this.#ephemeral = []
    this.#last = undefined
    this.database.exec('DELETE FROM activity')
    this.events.emit('changed')
  }

  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#enterNoted()
    this.events.emit('changed')
  }

  #enterNoted(): void {
    if (this.#noted.length === 0) return
    const lasting = new Set<ActivityEntry>()
    for (const noted of this.#noted.splice(0)) {
      const entry = this.#enter(noted)
      if (!noted.space?.ephemeral) lasting.add(entry)
      else if (entry.count === 1) this.#ephemeral.push(entry)
    }
    this.#ephemeral = this.#ephemeral.slice(-MAX_EPHEMERAL)
    if (lasting.size > 0) this.#store(lasting)
  }

  /** Gives a new entry, or the last one if this repeats it. */
  #enter({ time, by, space, what }: Noted): ActivityEntry {
    const tidy = (text: string | undefined): string | undefined =>
      text && withoutParameters(text).slice(0, MAX_TEXT_CHARS)
    const redacted = this.redactor.data(what) as Happening
    const told = {
      who: 'through' in by ? by : whoOf(by),
      space: space && { id: space.id, name: space.name },
      what:
        redacted.kind === 'command'
          ? { ...redacted, subject: tidy(redacted.subject), reason: tidy(redacted.reason) }
          : redacted,
    }
    const likeness = JSON.stringify(told)
    if (this.#last?.likeness !== likeness)
      this.#last = { likeness, entry: { id: ++this.#lastId, time, count: 0, ...told } }
    const { entry } = this.#last
    entry.count++
    entry.time = time
    return entry
  }

  #store(entries: Iterable<ActivityEntry>): void {
    const { database } = this
    try {
      atOnce(database, () => {
        const insert = database.prepare('INSERT OR REPLACE INTO activity VALUES (?, ?, ?, ?, ?)')
        for (const entry of entries)
          insert.run(
            entry.id,
            entry.space?.id ?? null,
            entry.who.kind,
            Number(isDecision(entry)),
            JSON.stringify(entry),
          )
        const prune = database.prepare(
          `DELETE FROM activity WHERE decision = :decision
           AND id <= (SELECT id FROM activity WHERE decision = :decision ORDER BY id DESC LIMIT 1 OFFSET :kept)`,
        )
        prune.run({ decision: 0, kept: MAX_ENTRIES })
        prune.run({ decision: 1, kept: MAX_DECISIONS })
      })
    } catch (error) {
      // A full disk must not end the app.
      console.error(`The activity log could not be saved: ${messageOf(error)}`)
    }
  }
}
