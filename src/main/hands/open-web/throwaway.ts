import { randomUUID } from 'node:crypto'
import { getDomain } from 'tldts'
import { NAVIGATION_TIMEOUT } from '../../../shared/commands/define'
import { Deadline } from '../../../shared/deadline'
import type { Proxy } from '../../../shared/proxy'
import type { Cookie } from '../../../shared/spaces'
import { putCargo } from '../../browser/login/carry'
import { cargoOfSites } from '../../browser/login/copy'
import { identityOf } from '../../browser/login/kept-login'
import type { Space } from '../../browser/space'
import type { CallContext } from '../../commands/call'
import type { Gate } from '../../gate/gate'

const cookiesOf = async (space: Space): Promise<Map<string, Cookie>> => {
  const cookies = await (await space.storage()).backend.getCookies()
  return new Map(cookies.map((cookie) => [identityOf(cookie), cookie]))
}

/** A Space for one run, behind its guard. The run's own Space can't take that proxy, since its other tabs would too. */
export class Throwaway {
  readonly #space: Space
  readonly #logins = new Map<string, Promise<void>>()
  readonly #lent: Cookie[] = []

  constructor(
    private readonly gate: Gate,
    private readonly home: Space,
    proxy: Proxy,
  ) {
    const { language, timezone, userAgent } = home.setup
    this.#space = gate.spaces.create(`${home.name.slice(0, 150)} (reading ${randomUUID().slice(0, 6)})`, home.owner, {
      ephemeral: true,
      setup: { browser: 'embedded', proxy, language, timezone, userAgent },
    })
  }

  /** The same caller with tabs of its own here. */
  admit(context: CallContext): CallContext {
    const cursor = context.cursor.branch()
    cursor.enter(this.#space)
    const confines = context.confines?.map((each) => ({ ...each, spaceId: this.#space.id, settled: 'use' }) as const)
    return { ...context, cursor, confines }
  }

  /** Brings the login that the run's own Space has for this address's site, and no other. */
  borrowLogin({ hostname }: URL, signal: AbortSignal): Promise<void> {
    const site = getDomain(hostname, { allowPrivateDomains: true }) ?? hostname
    const borrow = async (): Promise<void> => {
      using deadline = new Deadline(NAVIGATION_TIMEOUT, signal)
      const cargo = await cargoOfSites(this.home, [site], deadline)
      this.#lent.push(...cargo.cookies)
      await putCargo(this.#space, cargo, deadline)
    }
    const borrowing = this.#logins.get(site) ?? borrow()
    this.#logins.set(site, borrowing)
    return borrowing
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#returnRenewed().catch(() => {})
    await this.gate.spaces.delete(this.#space)
  }

  /** A site that renews its session's cookie may refuse the old one from then on. */
  async #returnRenewed(): Promise<void> {
    if (this.#lent.length === 0) return
    const [here, atHome] = await Promise.all([cookiesOf(this.#space), cookiesOf(this.home)])
    const { backend } = await this.home.storage()
    for (const lent of this.#lent) {
      const now = here.get(identityOf(lent))
      if (now && now.value !== lent.value && atHome.get(identityOf(lent))?.value === lent.value)
        await backend.setCookie(now)
    }
  }
}
