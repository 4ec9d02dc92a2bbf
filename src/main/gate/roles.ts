import { z } from 'zod'
import { Emitter } from '../../shared/emitter'
import { HandError } from '../../shared/errors'
import { type KnownCaller, type Role, role } from '../../shared/gate'
import { callerKind } from '../../shared/spaces'
import type { Database } from '../storage/database'
import type { ActivityLog } from './activity-log'
import { type Identity, starterId } from './identity'

const MAX_CALLERS = 200

const callerRow = z.object({ id: z.string(), kind: callerKind, name: z.string().nullable(), role })

/** The callers that have connected, with the role of each. */
export class Roles {
  readonly events = new Emitter<{ changed: [] }>()
  readonly #callers = new Map<string, KnownCaller>([
    ['terminal', { id: 'terminal', kind: 'terminal', role: 'operator.write' }],
  ])

  constructor(
    private readonly database: Database,
    private readonly activity: ActivityLog,
  ) {
    for (const row of z.array(callerRow).parse(database.prepare('SELECT * FROM callers ORDER BY rowid').all()))
      this.#callers.set(row.id, { ...row, name: row.name ?? undefined })
  }

  list(): KnownCaller[] {
    return [...this.#callers.values()]
  }

  of(identity: Identity): Role {
    return this.#callers.get(starterId(identity))?.role ?? 'operator.write'
  }

  /** Notes a caller, so that the person finds it in the list. */
  meet(identity: Identity): void {
    const id = starterId(identity)
    if (this.#callers.has(id) || this.#callers.size >= MAX_CALLERS) return
    this.#save({ id, kind: identity.caller, name: identity.clientName, role: 'operator.write' })
  }

  /** For the person alone: no command leads here. */
  set(id: string, role: Role): void {
    const known = this.#callers.get(id)
    if (!known) throw new HandError('invalid_input', 'That caller has never connected.', { remedy: 'Choose another.' })
    this.#save({ ...known, role })
    this.activity.add({ caller: known.kind, clientName: known.name }, undefined, { kind: 'role', role })
  }

  #save(caller: KnownCaller): void {
    this.database
      .prepare('INSERT INTO callers VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET role = excluded.role')
      .run(caller.id, caller.kind, caller.name ?? null, caller.role)
    this.#callers.set(caller.id, caller)
    this.events.emit('changed')
  }
}
