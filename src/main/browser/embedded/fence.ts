import { type Session, session as sessions } from 'electron'
import type { AllowedSites } from '../../gate/sites/allowed-sites'
import { parseSite } from '../../gate/sites/site'

/** Nothing can listen on port 0. */
const NO_PROXY_AT_ALL = '127.0.0.1:0'

function bypassRulesOf(typed: string): string[] {
  const { host, port } = parseSite(typed) ?? {}
  const place = `${host}${port === undefined ? '' : `:${port}`}`
  return [place, `*.${place}`]
}

async function needsProxy(site: string): Promise<boolean> {
  return (await sessions.defaultSession.resolveProxy(site.includes('://') ? site : `https://${site}`)) !== 'DIRECT'
}

/** Keeps one Space's requests to its allowed sites. */
export class Fence {
  #standing: Promise<void> | undefined

  constructor(
    private readonly session: Session,
    private readonly sites: AllowedSites,
    private readonly spaceId: string,
  ) {}

  /** Nothing for a Space that never had a list. */
  get standing(): Promise<void> | undefined {
    return this.#standing
  }

  allows(address: string): boolean {
    return this.sites.allows(this.spaceId, address)
  }

  /** Call it at first, and when the list changes. */
  raise(): void {
    const list = this.sites.of(this.spaceId)
    if (list.length === 0 && !this.#standing) return
    // A listener slows every request, so there is none without a list.
    this.session.webRequest.onBeforeRequest(
      list.length > 0 ? ({ url }, reply) => reply({ cancel: !this.allows(url) }) : null,
    )
    this.#standing = Promise.resolve(this.#standing).then(() => this.#cutOffTheRest(list))
  }

  /**
   * Electron shows the listener neither the sockets of shared and service workers nor what DevTools loads. So all
   * other hosts get a proxy that isn't there, unless the system's own proxy is needed.
   */
  async #cutOffTheRest(list: string[]): Promise<void> {
    const proxied = await Promise.all(list.map(needsProxy))
    if (list.length === 0 || proxied.includes(true)) return this.session.setProxy({ mode: 'system' })
    const proxyBypassRules = ['<-loopback>', ...list.flatMap(bypassRulesOf)].join()
    return this.session.setProxy({ proxyRules: NO_PROXY_AT_ALL, proxyBypassRules })
  }
}
