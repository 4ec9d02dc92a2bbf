import { randomUUID } from 'node:crypto'
import { Emitter } from '../../shared/emitter'
import type { Grant } from '../../shared/gate'
import type { Spaces } from '../browser/spaces'
import type { Database } from '../storage/database'
import type { ActivityLog } from './activity-log'
import { holderOf, keyOf, keysMeeting, recordOf, scopeOf, type Wish } from './asks'
import { whoOf } from './identity'
import type { Job } from './job'

interface Held {
  grant: Grant
  key: string
  job?: Job
}

/** What the person has allowed for a job or for always. */
export class Grants {
  readonly events = new Emitter<{ changed: []; revoked: [grant: Grant] }>()
  readonly #byKey = new Map<string, Held[]>()

  constructor(
    private readonly database: Database,
    private readonly spaces: Spaces,
    private readonly activity: ActivityLog,
  ) {
    for (const { key, data } of database.prepare('SELECT * FROM grants ORDER BY rowid').all())
      this.#byKey.set(String(key), [{ key: String(key), grant: JSON.parse(String(data)) }])
    spaces.events.on('deleted', ({ id }) => this.#drop(({ grant }) => grant.space?.id === id))
  }

  /** Newest first. */
  list(): Grant[] {
    const renamed = ({ grant }: Held): Grant => {
      const space = this.spaces.byId(grant.space?.id ?? '')
      return space ? { ...grant, space: { id: space.id, name: space.name } } : grant
    }
    return this.#all()
      .map(renamed)
      .sort((a, b) => b.grantedAt - a.grantedAt)
  }

  meet(wish: Wish, job: Job | undefined): boolean {
    if (this.#byKey.size === 0) return false
    return keysMeeting(wish).some((key) => this.#byKey.get(key)?.some((held) => !held.job || job?.isWithin(held.job)))
  }

  /** It ends with `job`, and without one it lasts until it is revoked. */
  add(wish: Wish, job?: Job): void {
    const key = keyOf(wish)
    const others = this.#byKey.get(key) ?? []
    if (others.some((held) => !held.job || held.job === job)) return
    const space = scopeOf(wish)
    const grant: Grant = {
      id: randomUUID(),
      who: whoOf(holderOf(wish)),
      space: space && { id: space.id, name: space.name },
      ask: recordOf(wish.ask),
      lasts: job ? 'job' : 'always',
      grantedAt: Date.now(),
    }
    if (!job && !space?.ephemeral)
      this.database.prepare('INSERT INTO grants VALUES (?, ?)').run(key, JSON.stringify(grant))
    this.#byKey.set(key, [...(job ? others : []), { grant, key, job }])
    job?.onEnd(() => this.#drop((held) => held.grant === grant))
    this.events.emit('changed')
  }

  /** Taking back the use of a Space takes back the second grant too, which would still allow it. */
  revoke(id: string): void {
    const revoked = this.#all().find(({ grant }) => grant.id === id)?.grant
    if (!revoked) return
    const { who, space, ask } = revoked
    const goesWithIt = (other: Grant): boolean =>
      ask.kind === 'space' &&
      other.ask.kind === 'space' &&
      (ask.level === 'use' || other.ask.level === 'full') &&
      other.space?.id === space?.id &&
      other.who.kind === who.kind &&
      other.who.name === who.name
    this.#drop(({ grant }) => grant === revoked || goesWithIt(grant))
    this.activity.add(who, this.spaces.byId(space?.id ?? ''), { kind: 'revoked', ask })
    this.events.emit('revoked', revoked)
  }

  /** Drops the grants of saved work that has been changed or removed. */
  retire(authorityId: string): void {
    this.#drop(({ key }) => key.includes(`/${authorityId}`))
  }

  #all(): Held[] {
    return [...this.#byKey.values()].flat()
  }

  #drop(isGone: (held: Held) => boolean): void {
    const gone = this.#all().filter(isGone)
    for (const held of gone) {
      if (!held.job) this.database.prepare('DELETE FROM grants WHERE key = ?').run(held.key)
      const left = this.#byKey.get(held.key)?.filter((other) => other !== held) ?? []
      if (left.length > 0) this.#byKey.set(held.key, left)
      else this.#byKey.delete(held.key)
    }
    if (gone.length > 0) this.events.emit('changed')
  }
}
