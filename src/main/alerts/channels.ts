import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { type ChannelAddress, channelAddress, type ChannelInfo, channelInfo, kindOf } from '../../shared/alerts'
import { HandError } from '../../shared/errors'
import { didYouMean } from '../../shared/nearest'
import type { Database } from '../storage/database'
import type { Vault } from '../storage/vault'
import { recipientOf } from './recipient'

const SELECT = `SELECT id, name, kind, recipient AS "to", lost, error,
  (SELECT count(*) FROM outbox WHERE channel = channels.id) AS waiting FROM channels`

/** The channels, and which of them each monitor and schedule alerts through. Addresses are kept encrypted. */
export class Channels {
  readonly #ofSource

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {
    this.#ofSource = database.prepare(`${SELECT} WHERE id IN (SELECT channel FROM routes WHERE source = ?)`)
  }

  list(): ChannelInfo[] {
    return this.database.prepare(`${SELECT} ORDER BY name IS NULL, name, rowid`).all().map(toInfo)
  }

  of(source: string): ChannelInfo[] {
    return this.#ofSource.all(source).map(toInfo)
  }

  find(nameOrId: string): ChannelInfo | undefined {
    const row = this.database.prepare(`${SELECT} WHERE id = ? OR name = ?`).get(nameOrId, nameOrId)
    return row && toInfo(row)
  }

  get(nameOrId: string): ChannelInfo {
    const channel = this.find(nameOrId)
    if (channel) return channel
    const names = this.list().flatMap(({ name }) => name ?? [])
    throw new HandError('invalid_input', `There is no channel named ${nameOrId}.${didYouMean(nameOrId, names)}`, {
      field: 'notify',
      remedy: '`hand channel list` shows the channels.',
    })
  }

  addressOf(id: string): ChannelAddress {
    const row = this.database.prepare('SELECT sealed_address FROM channels WHERE id = ?').get(id)
    return channelAddress.parse(JSON.parse(this.vault.open(String(row?.sealed_address))))
  }

  /** A channel that is saved again keeps what it has yet to deliver. */
  save(address: ChannelAddress, name?: string, id = `c${randomBytes(4).toString('hex')}`): string {
    this.database
      .prepare(
        `INSERT INTO channels (id, name, kind, recipient, sealed_address) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET name = excluded.name, kind = excluded.kind, recipient = excluded.recipient,
           sealed_address = excluded.sealed_address, error = NULL`,
      )
      .run(id, name ?? null, kindOf(address) ?? '', recipientOf(address), this.vault.seal(JSON.stringify(address)))
    return id
  }

  /** All who give one address share one channel, so that its service's rate is kept. */
  unnamed(address: ChannelAddress): string {
    const alike = this.database.prepare('SELECT id FROM channels WHERE name IS NULL AND recipient = ?')
    const ids = alike.all(recipientOf(address)).map(({ id }) => String(id))
    return ids.find((id) => this.#holds(id, address)) ?? this.save(address)
  }

  clearLost(id: string): void {
    this.database.prepare('UPDATE channels SET lost = 0 WHERE id = ?').run(id)
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM channels WHERE id = ?').run(id)
  }

  route(source: string, ids: readonly string[]): void {
    this.database.prepare('DELETE FROM routes WHERE source = ?').run(source)
    const insert = this.database.prepare('INSERT OR IGNORE INTO routes SELECT ?, id FROM channels WHERE id = ?')
    for (const id of ids) insert.run(source, id)
    this.dropUnused()
  }

  dropUnused(): void {
    this.database.exec(`DELETE FROM channels WHERE name IS NULL
      AND NOT EXISTS (SELECT 1 FROM routes WHERE channel = channels.id)
      AND NOT EXISTS (SELECT 1 FROM outbox WHERE channel = channels.id)`)
  }

  #holds(id: string, address: ChannelAddress): boolean {
    try {
      return isDeepStrictEqual(this.addressOf(id), address)
    } catch {
      return false
    }
  }
}

const toInfo = ({ name, error, ...row }: Record<string, unknown>): ChannelInfo =>
  channelInfo.parse({ ...row, ...(name !== null && { name }), ...(error !== null && { error }) })
