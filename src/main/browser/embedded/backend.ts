import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, session as sessions, type WebContents } from 'electron'
import type { Unsubscribe } from '../../../shared/emitter'
import type { Cookie } from '../../../shared/spaces'
import { outsideHome } from '../../gate/paths'
import type { AllowedSites } from '../../gate/sites/allowed-sites'
import type { Home } from '../../storage/home'
import type { Backend, BackedSpace, Credentials, HttpResponse, OpenBackend, PageHost } from '../backend'
import { setAsideDamagedStores } from '../login/damage'
import { languagesOf } from '../options/emulation'
import { fromElectron, toElectron } from './cookies'
import { DebuggerLink } from './debugger-session'
import { ForcedDownloads, receive } from './downloads'
import { EmbeddedPage, type Surroundings } from './embedded-page'
import { EmbeddedExtensions } from './extensions'
import { Fence } from './fence'
import { httpGet } from './http-get'
import { Parking } from './parking'
import { SiteAccess } from './site-access'

/** One Space's partition of the app's own Chromium. */
class EmbeddedBackend implements Backend {
  readonly extensions: EmbeddedExtensions | undefined
  readonly #around: Surroundings
  readonly #fence: Fence

  constructor(
    private readonly space: BackedSpace,
    shared: Pick<Surroundings, 'parking' | 'link'>,
    home: Home,
    sites: AllowedSites,
  ) {
    const { id, ephemeral } = space
    const session = sessions.fromPartition(ephemeral ? id : `persist:${id}`)
    const pages = new Map<number, EmbeddedPage>()
    this.#around = {
      session,
      ...shared,
      pages,
      access: new SiteAccess(session, space),
      forcedDownloads: new ForcedDownloads(session),
    }
    if (space.setup.language || space.setup.userAgent) this.#introduce()
    this.#fence = new Fence(session, sites, space)
    this.#fence.raise()
    // Electron loads none into a partition that is not on disk.
    if (!ephemeral) this.extensions = new EmbeddedExtensions(session, join(home.root, 'extensions', id))

    // A page gets no permission, except to copy what the person just asked it to.
    const isAllowed = (contents: WebContents | null, permission: string): boolean =>
      permission === 'clipboard-sanitized-write' && (pages.get(contents?.id ?? -1)?.isInPersonsHands ?? false)
    session.setPermissionCheckHandler(isAllowed)
    session.setPermissionRequestHandler((contents, permission, reply) => reply(isAllowed(contents, permission)))
    session.on('will-download', (event, item, contents) => {
      const page = pages.get(contents?.id)
      if (page) page.events.emit('download', receive(item, join(home.results, 'downloads')))
      else event.preventDefault()
    })
    // A local page could otherwise frame or link to the logins of other Spaces.
    session.protocol.handle('file', (request) => {
      outsideHome(home, fileURLToPath(request.url), 'read')
      return session.fetch(request, { bypassCustomProtocolHandlers: true })
    })
  }

  onSitesChanged(): void {
    const fence = this.#fence
    fence.raise()
    // What is open already would go on showing, and keep its sockets.
    for (const { contents } of this.#around.pages.values()) {
      if (contents.mainFrame.framesInSubtree.some(({ url }) => url && !fence.allows(url))) contents.reload()
    }
  }

  async reconfigure(): Promise<void> {
    const { session } = this.#around
    this.#introduce()
    await session.clearAuthCache()
    this.#fence.raise()
    await this.confined()
    await session.closeAllConnections()
  }

  async confined(): Promise<void> {
    await this.#fence.standing
  }

  async openPage(): Promise<PageHost> {
    if (this.#fence.standing) await this.confined()
    if (this.extensions?.restored) await this.extensions.restored
    const page = new EmbeddedPage(this.#around)
    await page.startBlank()
    return page
  }

  async getCookies(): Promise<Cookie[]> {
    return (await this.#around.session.cookies.get({})).map(fromElectron)
  }

  setCookie(cookie: Cookie): Promise<void> {
    return this.#around.session.cookies.set(toElectron(cookie))
  }

  onCookiesChanged(listener: () => void): Unsubscribe {
    const { cookies } = this.#around.session
    cookies.on('changed', listener)
    return () => void cookies.off('changed', listener)
  }

  setCredentials(origin: string, credentials: Credentials): void {
    this.#around.access.credentials.set(origin, credentials)
  }

  async get(url: string, options: { signal: AbortSignal; referrer?: string }): Promise<HttpResponse> {
    await this.confined()
    return httpGet(this.#around.session, this.#around.access, url, options)
  }

  flush(): Promise<void> {
    this.#around.session.flushStorageData()
    return this.#around.session.cookies.flushStore()
  }

  async clear(): Promise<void> {
    const { session, access } = this.#around
    await this.extensions?.clear()
    await Promise.all([session.clearData(), session.clearStorageData(), session.clearAuthCache(), access.clear()])
    await Promise.all([session.closeAllConnections(), this.flush()])
  }

  /** For the requests that come from no page, or from one that has only just opened. */
  #introduce(): void {
    const { userAgent, language } = this.space.setup
    this.#around.session.setUserAgent(userAgent ?? app.userAgentFallback, languagesOf(language ?? app.getLocale()))
  }
}

/** Chromium keeps a partition's files open until it quits, so those of deleted Spaces go at the next start. */
function sweepPartitions(home: Home, spaceIds: string[]): void {
  const root = join(home.chromium, 'Partitions')
  const kept = new Set(spaceIds)
  const names = readdirSync(home.chromium).includes('Partitions') ? readdirSync(root) : []
  for (const name of names) if (!kept.has(name)) rmSync(join(root, name), { recursive: true, force: true })
}

/** `spaceIds` are those of all lasting Spaces. */
export function embeddedBackends(home: Home, spaceIds: string[], sites: AllowedSites): OpenBackend {
  // With no Space on record, the records may be what was lost, and the logins are worth more than the room.
  if (spaceIds.length > 0) sweepPartitions(home, spaceIds)
  const shared = { parking: new Parking(), link: new DebuggerLink() }
  const opened = new Map<string, EmbeddedBackend>()
  sites.events.on('changed', (id) => opened.get(id)?.onSitesChanged())
  return (space) => {
    if (!opened.has(space.id)) setAsideDamagedStores(home, space)
    const backend = opened.get(space.id) ?? new EmbeddedBackend(space, shared, home, sites)
    opened.set(space.id, backend)
    return backend
  }
}
