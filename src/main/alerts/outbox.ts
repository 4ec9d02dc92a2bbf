import type { ChannelKind, RaisedAlert, Worded } from '../../shared/alerts'
import { messageOf } from '../../shared/errors'
import type { Clock } from '../schedules/clock'
import type { Database } from '../storage/database'
import { DeliveryFailure } from './failure'
import { Pace } from './pace'

const MAX_WAITING = 10_000
const KEPT_DAYS = 7
const STALLED_AFTER = 6

type Stored = RaisedAlert<Worded>

interface OutboxParts {
  database: Database
  clock: Clock
  deliver(channel: string, alert: Stored, signal: AbortSignal): Promise<void>
  /** Gets each alert once, for the desktop. */
  show(alert: Stored): void
  changed(): void
  /** A channel has failed for some minutes. */
  stalled(channel: string): void
  /** A channel has nothing left to deliver. */
  drained(channel: string): void
}

/** The work for one channel, which waits for no other. */
interface Line {
  pace: Pace
  isSending?: boolean
  cancelWait?(): void
}

/** Alerts that are yet to be delivered. Each stays in the database until its channel has taken it. */
export class Outbox {
  readonly #lines = new Map<string, Line>()
  readonly #fresh = new Set<string>()
  readonly #quit = new AbortController()
  #cancelFlush: (() => void) | undefined

  constructor(private readonly parts: OutboxParts) {}

  /** It only writes, so it is part of a transaction that is open. What is then there is sent. */
  put(alert: Stored, channels: readonly string[]): void {
    const insert = this.parts.database.prepare('INSERT INTO outbox (channel, alert) VALUES (?, ?)')
    const json = JSON.stringify(alert)
    for (const channel of channels) insert.run(channel, json)
    // A hand-off and an approval have notifications of their own.
    if (alert.event !== 'needs_person') insert.run(null, json)
    this.wake(channels)
  }

  /** Tries these channels now, however often they have failed. */
  wake(channels: readonly string[]): void {
    for (const channel of channels) this.#fresh.add(channel)
    if (!this.#quit.signal.aborted) this.#cancelFlush ??= this.parts.clock.after(0, () => this.#flush())
  }

  start(): void {
    const rows = this.parts.database.prepare('SELECT DISTINCT channel FROM outbox WHERE channel IS NOT NULL').all()
    this.wake(rows.map(({ channel }) => String(channel)))
  }

  shutDown(): void {
    this.#quit.abort()
    this.#cancelFlush?.()
    for (const line of this.#lines.values()) line.cancelWait?.()
  }

  #flush(): void {
    this.#cancelFlush = undefined
    for (const channel of this.#fresh) {
      this.#fresh.delete(channel)
      const line = this.#lines.get(channel) ?? { pace: new Pace() }
      this.#lines.set(channel, line)
      line.pace.hurry()
      void this.#send(channel, line)
    }
    const shown = this.parts.database.prepare('DELETE FROM outbox WHERE channel IS NULL RETURNING alert').all()
    for (const { alert } of shown) this.parts.show(JSON.parse(String(alert)))
    this.parts.changed()
  }

  /** In the order raised, except that an alert which the channel has refused holds up no other. */
  async #send(channel: string, line: Line): Promise<void> {
    const { database, clock } = this.parts
    if (line.isSending) return
    line.cancelWait?.()
    const row = database
      .prepare(
        `SELECT outbox.id, alert, kind FROM outbox JOIN channels ON channels.id = channel
         WHERE channel = ? ORDER BY refusals, outbox.id LIMIT 1`,
      )
      .get(channel)
    if (!row) return this.parts.drained(channel)
    const wait = line.pace.nextAt(row.kind as ChannelKind) - clock.elapsed()
    if (wait > 0) return void (line.cancelWait = clock.after(wait, () => void this.#send(channel, line)))

    line.isSending = true
    const failure = await this.parts.deliver(channel, JSON.parse(String(row.alert)), this.#quit.signal).then(
      () => undefined,
      (error: unknown) => (error instanceof DeliveryFailure ? error : new DeliveryFailure(messageOf(error))),
    )
    line.isSending = false
    if (this.#quit.signal.aborted) return
    line.pace.tried(clock.elapsed())
    if (failure) {
      line.pace.failed(clock.elapsed(), failure.facts.waitMs)
      const isStalled = line.pace.failures >= STALLED_AFTER
      this.#noteFailure(channel, Number(row.id), failure, isStalled)
      if (isStalled) this.parts.stalled(channel)
    } else {
      line.pace.succeeded()
      database.prepare('DELETE FROM outbox WHERE id = ?').run(Number(row.id))
      database.prepare('UPDATE channels SET error = NULL WHERE id = ? AND error IS NOT NULL').run(channel)
    }
    this.parts.changed()
    void this.#send(channel, line)
  }

  #noteFailure(channel: string, id: number, { message, facts }: DeliveryFailure, isStalled: boolean): void {
    const { database, clock } = this.parts
    if (facts.isRefusal) database.prepare('UPDATE outbox SET refusals = refusals + 1 WHERE id = ?').run(id)
    // A machine that was off for weeks may start before its network does, so one failure gives up nothing.
    const oldest = isStalled ? clock.now() - KEPT_DAYS * 86_400_000 : 0
    const { changes } = database
      .prepare(
        `DELETE FROM outbox WHERE channel = ?1 AND (id = ?3 OR ?2 > 0 AND alert ->> 'time' < ?2
           OR id <= (SELECT id FROM outbox WHERE channel = ?1 ORDER BY id DESC LIMIT 1 OFFSET ${MAX_WAITING}))`,
      )
      .run(channel, oldest, facts.isFinal ? id : null)
    database.prepare('UPDATE channels SET error = ?, lost = lost + ? WHERE id = ?').run(message, changes, channel)
  }
}
