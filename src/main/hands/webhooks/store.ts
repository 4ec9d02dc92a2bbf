import type { Authority } from '../../../shared/gate'
import type { WebhookAddress } from '../../../shared/webhooks'
import { MAX_AGE_MS } from '../../runs/run-history'
import type { Database } from '../../storage/database'

export interface Webhook {
  id: string
  name: string
  /** The task without its input. */
  target: { template: string } | { hand: string }
  /** Its input and its salt, encrypted. */
  sealed: string
  open: string[]
  rate: number
  tokenHash: string
  authority: Authority
  /** Of its Hand, when it was approved. */
  version: string
  createdAt: number
}

/** A request that started a run. */
export interface WebhookCall {
  runId: string
  key: string | undefined
  /** The same for requests that ask for the same. */
  fingerprint: string
}

export class WebhookStore {
  constructor(private readonly database: Database) {}

  all(): Webhook[] {
    const rows = this.database.prepare('SELECT data FROM webhooks ORDER BY rowid').all()
    return rows.map(({ data }) => JSON.parse(String(data)))
  }

  save(webhook: Webhook): void {
    this.database
      .prepare('INSERT INTO webhooks VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data')
      .run(webhook.id, JSON.stringify(webhook))
  }

  remove({ id }: Webhook): void {
    this.database.prepare('DELETE FROM webhooks WHERE id = ?').run(id)
  }

  address(): WebhookAddress | undefined {
    const row = this.database.prepare('SELECT data FROM webhook_address').get()
    return row && JSON.parse(String(row.data))
  }

  saveAddress(address: WebhookAddress): void {
    this.database.prepare('INSERT OR REPLACE INTO webhook_address VALUES (1, ?)').run(JSON.stringify(address))
  }

  /** Calls are kept for as long as runs can be. */
  addCall({ id }: Webhook, { runId, key, fingerprint }: WebhookCall): void {
    const now = Date.now()
    this.database.prepare('DELETE FROM webhook_calls WHERE webhook = ? AND at < ?').run(id, now - MAX_AGE_MS)
    this.database
      .prepare('INSERT INTO webhook_calls VALUES (?, ?, ?, ?, ?)')
      .run(runId, id, key ?? null, fingerprint, now)
  }

  callWithKey({ id }: Webhook, key: string): WebhookCall | undefined {
    const row = this.database.prepare('SELECT * FROM webhook_calls WHERE webhook = ? AND key = ?').get(id, key)
    return row && { runId: String(row.run), key, fingerprint: String(row.fingerprint) }
  }

  hasStarted({ id }: Webhook, runId: string): boolean {
    return (
      this.database.prepare('SELECT 1 FROM webhook_calls WHERE webhook = ? AND run = ?').get(id, runId) !== undefined
    )
  }

  lastCalledAt({ id }: Webhook): number | undefined {
    const at = this.database.prepare('SELECT max(at) AS at FROM webhook_calls WHERE webhook = ?').get(id)?.at
    return typeof at === 'number' ? at : undefined
  }
}
