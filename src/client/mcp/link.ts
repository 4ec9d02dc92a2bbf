import { version } from '../../../package.json'
import type { CommandName, InputOf, ResultOf } from '../../shared/commands/catalogue'
import { HandError } from '../../shared/errors'
import type { Place } from '../../shared/protocol'
import { Connection, type RequestOptions } from '../connection'
import { launch } from '../launch'
import { hasDisplay } from '../runtime.js'

export interface LinkOptions {
  home: string
  space?: string
  /** For an app that it has to start. */
  headless: boolean
}

/**
 * An agent's line to the app, which outlasts the app. It connects again before a call, and never after one: a call
 * that was cut off may have been done, so it fails and is not sent twice.
 */
export class Link {
  /** A restarted app numbers its refs from 0 again, so an old one could name another element. */
  refsAreVoid = false
  /** What the client calls itself, which it says only after the server has started. */
  clientName: string | undefined
  #starting: Promise<void> | undefined
  #connection: Connection | undefined
  #connecting: Promise<Connection> | undefined
  #place: Place | undefined
  #restarted = false
  #closed = false

  constructor(private readonly options: LinkOptions) {}

  /** Starts the app if none is running. It resolves once that is under way, and never fails: `ready` says why. */
  prepare(): Promise<void> {
    return new Promise((goOn) => {
      this.#starting = this.#open(goOn)
        .then((connection) => connection.close())
        .then(goOn, () => goOn())
    })
  }

  /** Connects unless it is connected, and starts the app if none is running. */
  ready(): Promise<Connection> {
    // While it is still on its way back to its Space, a call would be done in the wrong one.
    if (!this.#connecting && this.#connection?.isOpen) return Promise.resolve(this.#connection)
    return (this.#connecting ??= this.#connect().finally(() => (this.#connecting = undefined)))
  }

  /** Whether the app has restarted since this was last asked. */
  takeRestart(): boolean {
    const restarted = this.#restarted
    this.#restarted = false
    return restarted
  }

  /** Calls a command on the connection that `ready` gave. */
  call<Name extends CommandName>(
    connection: Connection,
    name: Name,
    input: InputOf<Name> | Record<string, unknown>,
    { signal, onReport }: RequestOptions = {},
  ): Promise<ResultOf<Name>> {
    const listen: RequestOptions['onReport'] = (report) =>
      report.type === 'place' ? void (this.#place = report.place) : onReport?.(report)
    return connection.request('call', { name, input }, { signal, onReport: listen }) as Promise<ResultOf<Name>>
  }

  close(): void {
    this.#closed = true
    this.#connection?.close()
  }

  async #open(onSpawned?: () => void): Promise<Connection> {
    const { home, headless } = this.options
    const flags = { headless: headless || !hasDisplay(), approve: 'ask' } as const
    return (await Connection.open(home)) ?? launch(home, flags, onSpawned)
  }

  async #connect(): Promise<Connection> {
    await this.#starting
    const connection = await this.#open()
    const { space } = this.options
    try {
      if (this.#closed) throw new HandError('cancelled', 'The connection was closed.')
      await connection.request('hello', { version, caller: 'agent', name: this.clientName, cwd: process.cwd(), space })
    } catch (error) {
      connection.close()
      throw error
    }
    this.#connection = connection
    if (this.#place) await this.#resume(this.#place, connection)
    return connection
  }

  async #resume(place: Place, connection: Connection): Promise<void> {
    this.#restarted = this.refsAreVoid = true
    try {
      await this.#returnTo(place, connection)
    } catch (error) {
      // Later calls go to the connection's first Space, where they must not take over the tab of another agent.
      await this.call(connection, 'newTab', {}).catch(() => {})
      if (!connection.isOpen) this.#place = place
      throw error
    }
  }

  /** The call that is waiting was meant for that Space, so it fails if the Space is gone. */
  async #returnTo({ space, url }: Place, connection: Connection): Promise<void> {
    const spaces = await this.call(connection, 'listTaskSpaces', {})
    if (!spaces.some(({ name }) => name === space)) {
      throw new HandError('page_crashed', `Space "${space}" did not outlast the restart, so nothing was done.`, {
        remedy: 'Pick a Space with useOrCreateTaskSpace in run_script, and open the page again.',
      })
    }
    await this.call(connection, 'useOrCreateTaskSpace', { name: space })
    if (url === undefined) return
    for (const { tabId } of (await this.call(connection, 'listTabs', {})).filter((tab) => tab.url === url)) {
      if (await this.call(connection, 'switchTab', { tabId }).catch(() => false)) return
    }
    // Otherwise it would take over the tab that was driven last, which may be another agent's.
    await this.call(connection, 'newTab', {})
  }
}
