import { z } from 'zod'
import { Emitter } from '../../../shared/emitter'
import { HandError } from '../../../shared/errors'
import type { Database } from '../../storage/database'
import { placeOf, siteMatcher, tidySites } from './site'

const MAX_SITES = 1000
const MAX_NAMED = 8
/** These reach no server. The gate has its own rule for files. */
const LOCAL = /^(?:about|blob|data|file|devtools|chrome|chrome-extension):/

const savedList = z.object({ space_id: z.string(), sites: z.string() })

interface List {
  sites: string[]
  covers(address: string): boolean
}

const listOf = (sites: string[]): List => ({ sites, covers: siteMatcher(sites) })

/** The sites that each Space may reach. A Space without a list reaches all. */
export class AllowedSites {
  readonly events = new Emitter<{ changed: [spaceId: string] }>()
  readonly #lists = new Map<string, List>()

  constructor(private readonly database: Database) {
    for (const row of z.array(savedList).parse(database.prepare('SELECT * FROM allowed_sites').all())) {
      this.#lists.set(row.space_id, listOf(row.sites.split(' ')))
    }
  }

  /** Empty if the Space has no list. */
  of(spaceId: string): string[] {
    return this.#lists.get(spaceId)?.sites ?? []
  }

  /** No sites lift the list. */
  set({ id, ephemeral }: { id: string; ephemeral: boolean }, typed: readonly string[]): string[] {
    const sites = tidySites(typed)
    if (sites.length > MAX_SITES) {
      throw new HandError('invalid_input', `A Space's list holds at most ${MAX_SITES} sites.`, { field: 'sites' })
    }
    if (sites.length === 0) {
      this.database.prepare('DELETE FROM allowed_sites WHERE space_id = ?').run(id)
      this.#lists.delete(id)
    } else {
      if (!ephemeral) this.database.prepare('REPLACE INTO allowed_sites VALUES (?, ?)').run(id, sites.join(' '))
      this.#lists.set(id, listOf(sites))
    }
    this.events.emit('changed', id)
    return sites
  }

  /** The error for an address that the Space may not reach, and nothing for any other. */
  refusal(spaceId: string, address: string): HandError | undefined {
    const list = this.#lists.get(spaceId)
    if (!list || LOCAL.test(address) || list.covers(address)) return undefined
    const named = list.sites.slice(0, MAX_NAMED).join(', ') + (list.sites.length > MAX_NAMED ? ', …' : '')
    return new HandError(
      'permission_denied',
      `${placeOf(address)} is not among this Space's allowed sites: ${named}.`,
      {
        remedy: "If it belongs there, the person can add it to the Space's allowed sites.",
      },
    )
  }
}
