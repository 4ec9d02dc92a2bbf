import { randomUUID } from 'node:crypto'
import type { Alert, AlertSource, ChannelAddress, ChannelInfo, Notify, RaisedAlert, Worded } from '../../shared/alerts'
import { Emitter } from '../../shared/emitter'
import { HandError } from '../../shared/errors'
import type { Language } from '../../shared/settings'
import type { Call } from '../commands/call'
import type { Clock } from '../schedules/clock'
import type { Database } from '../storage/database'
import type { Vault } from '../storage/vault'
import { Channels } from './channels'
import { Outbox } from './outbox'
import { recipientOf } from './recipient'

const DAY_MS = 86_400_000
/** A daily job's next failure may come a little less than a day after its last. */
const REMIND_AFTER_MS = DAY_MS - 30 * 60_000

const MOST_UNSHOWN = 20

const TEST: Alert = {
  event: 'test',
  title: { en: 'A test from Browser Hand', zh: '来自 Browser Hand 的测试' },
  text: { en: 'Alerts will reach you here.', zh: '提醒将会发送到这里。' },
}

export interface AlertParts {
  database: Database
  vault: Vault
  clock: Clock
  /** Hides the secrets that a page may have shown. */
  redact(data: unknown): unknown
  language(): Promise<Language>
  send(address: ChannelAddress, alert: RaisedAlert, signal: AbortSignal): Promise<void>
  /** Resolves if this caller may have pages' text sent to these recipients. */
  consent(call: Call, recipients: string[]): Promise<void>
}

interface AlertEvents {
  /** A channel or its state has changed. */
  changed: []
}

const keyOf = ({ kind, id }: AlertSource): string => `${kind}:${id}`

/** Tells the person what monitors and schedules have found: on the desktop, and through each one's channels. */
export class Alerts {
  readonly events = new Emitter<AlertEvents>()
  readonly channels: Channels
  readonly #outbox: Outbox
  readonly #unshown: RaisedAlert[] = []
  #show = (alert: RaisedAlert): void => {
    if (this.#unshown.push(alert) > MOST_UNSHOWN) this.#unshown.shift()
  }

  constructor(private readonly parts: AlertParts) {
    this.channels = new Channels(parts.database, parts.vault)
    this.#outbox = new Outbox({
      ...parts,
      deliver: async (id, alert, signal) => parts.send(this.channels.addressOf(id), await this.#worded(alert), signal),
      show: (alert) => void this.#worded(alert).then((worded) => this.#show(worded)),
      changed: () => this.events.emit('changed'),
      stalled: (id) => this.#tellStalled(id),
      drained: (id) => {
        this.recovered({ kind: 'channel', id })
        this.channels.dropUnused()
      },
    })
  }

  /**
   * Call it before a monitor or a schedule is saved or changed. It throws unless the channels exist and the caller may
   * use them. Without `notify`, those that `source` has are meant.
   */
  async admit(call: Call, notify: Notify | undefined, source?: AlertSource): Promise<void> {
    const own = source ? this.channelsOf(source) : []
    const recipients = (notify ?? own.map(({ id }) => ({ channel: id }))).flatMap((entry) => {
      if (!('channel' in entry)) return recipientOf(entry)
      const { id, name, to } = this.channels.get(entry.channel)
      if (name !== undefined) return []
      if (own.some((channel) => channel.id === id)) return to
      throw new HandError('invalid_input', `The channel ${id} has no name, and is another's.`, { field: 'notify' })
    })
    if (recipients.length > 0) await this.parts.consent(call, recipients)
  }

  /** Sets the channels of a source to those that `admit` has let pass. */
  route(source: AlertSource, notify: Notify): void {
    const ids = notify.flatMap((entry) =>
      'channel' in entry ? (this.channels.find(entry.channel)?.id ?? []) : this.channels.unnamed(entry),
    )
    this.channels.route(keyOf(source), ids)
    this.events.emit('changed')
  }

  channelsOf(source: AlertSource): ChannelInfo[] {
    return this.channels.of(keyOf(source))
  }

  /** For a source that is removed. What it has raised is still delivered. */
  forget(source: AlertSource): void {
    this.route(source, [])
    this.recovered(source)
  }

  /** It only writes to the database, so it can be part of the caller's transaction. */
  raise(source: AlertSource, alert: Alert): void {
    const channels = this.channelsOf(source).map(({ id }) => id)
    const { event, destination, ...content } = alert
    const safe = this.parts.redact(content) as typeof content
    this.#outbox.put({ ...safe, event, destination, id: randomUUID(), time: this.parts.clock.now(), source }, channels)
  }

  /** Raises it once and then daily, for each `event`, until `recovered`. It says whether it did. */
  trouble(source: AlertSource, alert: Alert): boolean {
    const { changes } = this.parts.database
      .prepare(
        `INSERT INTO troubles VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET told_at = excluded.told_at
         WHERE abs(excluded.told_at - told_at) >= ${REMIND_AFTER_MS}`,
      )
      .run(keyOf(source), alert.event, this.parts.clock.now())
    if (changes > 0) this.raise(source, alert)
    return changes > 0
  }

  recovered(source: AlertSource): void {
    this.parts.database.prepare('DELETE FROM troubles WHERE source = ?').run(keyOf(source))
  }

  /** For the desktop, which loads later than this, and so first gets the latest of what it has missed. */
  showWith(show: (alert: RaisedAlert) => void): void {
    this.#show = show
    for (const alert of this.#unshown.splice(0)) show(alert)
  }

  setChannel(name: string, address: ChannelAddress): ChannelInfo {
    const id = this.channels.save(address, name, this.channels.find(name)?.id)
    this.#outbox.wake([id])
    return this.channels.get(id)
  }

  removeChannel(id: string): void {
    this.channels.remove(id)
    this.events.emit('changed')
  }

  retry(id: string): void {
    this.channels.clearLost(id)
    this.#outbox.wake([id])
  }

  /** It goes round the outbox, so that the caller learns the outcome. */
  async test(address: ChannelAddress, signal: AbortSignal): Promise<void> {
    const alert = await this.#worded({ ...TEST, id: randomUUID(), time: this.parts.clock.now() })
    await this.parts.send(address, alert, signal)
  }

  start(): void {
    this.#outbox.start()
  }

  shutDown(): void {
    this.#outbox.shutDown()
  }

  #tellStalled(id: string): void {
    const { name, to, error } = this.channels.find(id) ?? {}
    if (error === undefined) return
    const title = { en: `Alerts are not reaching ${name ?? to}`, zh: `提醒无法送达 ${name ?? to}` }
    this.trouble({ kind: 'channel', id }, { event: 'failed', title, text: error, destination: { settings: 'alerts' } })
  }

  async #worded(alert: RaisedAlert<Worded>): Promise<RaisedAlert> {
    const language = await this.parts.language()
    const say = (text: Worded): string => (typeof text === 'string' ? text : text[language])
    const [title, text] = [say(alert.title), say(alert.text)]
    // A change's text is the page's own. Any other may quote an error, a message to a line.
    if (language === 'en' || alert.event === 'changed') return { ...alert, title, text }
    const { chinesePhrase } = await import('../../shared/phrases/phrases.zh')
    return { ...alert, title, text: text.split('\n').map(chinesePhrase).join('\n') }
  }
}
