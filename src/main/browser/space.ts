import { type ErrorCode, HandError, messageOf } from '../../shared/errors'
import type { SpaceSetup } from '../../shared/space-setup'
import type { BrowserKind, CallerKind, SpaceInfo } from '../../shared/spaces'
import type { SpaceRecord } from '../storage/space-store'
import type { Backend, OpenBackend, PageHost } from './backend'
import { unawaited } from './cdp'
import type { Login, OpenLogin } from './login/login'
import { Emulation } from './options/emulation'
import { Page } from './page'
import { RefCounter } from './refs'
import { BLANK, Tab } from './tab'
import { TypedPasswords } from './typed-passwords'

const MAX_TABS = 100
const NO_BROWSER = new Set<ErrorCode>(['browser_not_available', 'setup_needed'])

export interface SpaceParts {
  openBackend: OpenBackend
  openLogin: OpenLogin
  readSetup(space: Space): SpaceSetup
  nextTabId(): string
  /** Throws while the disk is full. */
  requireRoom?(): void
  onChanged(space: Space): void
  onPage(tab: Tab, page: Page): void
  onPopup(opener: Tab, popup: Tab): void
}

/** What a Space opens on first use. */
export interface SpaceStorage {
  backend: Backend
  login: Login
}

/** An isolated login with its tabs. */
export class Space {
  readonly id: string
  name: string
  owner: CallerKind
  readonly browser: BrowserKind
  readonly tabs: Tab[] = []
  readonly passwords = new TypedPasswords()
  /** The tab that callers last drove, which a new connection takes over. */
  lastDriven: Tab | undefined
  lastUsedAt = Date.now()
  /** Goes up each time it is closed, which tells cursors that they have lost it. */
  closings = 0
  readonly #clipboard = { content: {} }
  readonly #emulation = new Emulation()
  #closingPages = Promise.resolve()
  #reconfiguring: Promise<unknown> | undefined
  #setup: SpaceSetup | undefined
  #refs = new RefCounter()
  #storage: SpaceStorage | undefined
  #restored: Promise<SpaceStorage> | undefined

  constructor(
    { id, name, owner, browser, tabs }: SpaceRecord,
    readonly ephemeral: boolean,
    private readonly parts: SpaceParts,
    setup?: SpaceSetup,
  ) {
    this.id = id
    this.name = name
    this.owner = owner
    this.browser = browser
    this.#setup = setup
    for (const { url, title, driven } of tabs) {
      this.tabs.push(new Tab(this, parts.nextTabId(), url, title))
      if (driven) this.lastDriven = this.tabs.at(-1)
    }
  }

  /** Its browser and its options. They are unsealed on first use, so that a locked keyring stops this Space alone. */
  get setup(): SpaceSetup {
    return (this.#setup ??= this.parts.readSetup(this))
  }

  info(): SpaceInfo {
    const { id, name, owner, ephemeral, browser } = this
    const isCutOff = this.tabs.some((tab) => tab.isCutOff) && !this.tabs.some((tab) => tab.page)
    return { id, name, owner, ephemeral, browser, status: this.#status(), ...(isCutOff && { isCutOff }) }
  }

  record(): SpaceRecord {
    const { id, name, owner, browser } = this
    const lasting = this.tabs.filter((tab) => !tab.temporary)
    return {
      id,
      name,
      owner,
      browser,
      tabs: lasting.map((tab) => {
        const url = this.passwords.strip(tab.url)
        // A page without a title goes by its address.
        return { url, title: url === tab.url ? tab.title : '', driven: tab === this.lastDriven }
      }),
    }
  }

  /** Its backend and its login, once the saved login is back in place. */
  async storage(): Promise<SpaceStorage> {
    if (!this.ephemeral) this.parts.requireRoom?.()
    return (this.#restored ??= this.#restore())
  }

  /** A new blank tab, which has no page until it is woken. */
  newTab(): Tab {
    if (this.tabs.length >= MAX_TABS) {
      throw new HandError('rate_limited', `A Space holds at most ${MAX_TABS} tabs.`, { remedy: 'Close some tabs.' })
    }
    const tab = new Tab(this, this.parts.nextTabId())
    this.tabs.push(tab)
    this.changed()
    return tab
  }

  /** Call it after changing the name, the owner or a tab. */
  changed(): void {
    this.parts.onChanged(this)
  }

  /** Writes the login to disk. */
  async save(): Promise<void> {
    await this.#closingPages
    await this.#storage?.login.save()
  }

  /** Drops its processes and keeps its tabs. */
  async sleep(): Promise<void> {
    for (const tab of this.tabs) tab.sleep()
    this.changed()
    await this.#rest()
  }

  /** Its tabs load again with the new setup. Use `Spaces.reconfigure`, which also saves it. */
  reconfigure(setup: SpaceSetup): Promise<void> {
    const change = Promise.resolve(this.#reconfiguring).then(async () => {
      await this.sleep()
      this.#setup = setup
      await this.#storage?.backend.reconfigure?.()
    })
    this.#reconfiguring = change.catch(() => {})
    return change
  }

  /** Drops its tabs and keeps its login. */
  async close(): Promise<void> {
    this.closings++
    for (const tab of this.tabs.toReversed()) tab.close()
    this.#refs = new RefCounter()
    await this.#rest()
  }

  /** Drops its tabs and deletes its login. */
  async clear(): Promise<void> {
    const { login } = await (this.#restored ??= this.#restore())
    for (const tab of this.tabs.toReversed()) tab.close()
    await this.#closingPages
    await login.forget()
  }

  // The rest is for its tabs.

  async openHost(lostId?: string): Promise<PageHost> {
    if (this.#reconfiguring) await this.#reconfiguring
    const { backend, login } = await this.storage()
    const [host] = await Promise.all([backend.openPage(lostId), login.catchUp()])
    return host
  }

  createPage(tab: Tab, host: PageHost): Page {
    const page = new Page(host, this.#refs, this.#clipboard)
    this.#storage?.login.watch(page)
    this.passwords.watch(page)
    this.#emulation.follow(page, this.setup)
    this.parts.onPage(tab, page)
    return page
  }

  /** Closes a page once its session storage is known. */
  closePage(page: Page): void {
    const closing = Promise.resolve(page.closed || this.#storage?.login.catchUp(page)).then(() => page.close())
    this.#closingPages = Promise.allSettled([this.#closingPages, closing]).then(() => {})
  }

  adoptPopup(opener: Tab, host: PageHost): Tab | undefined {
    if (this.tabs.length >= MAX_TABS) return void host.close()
    const popup = this.newTab()
    popup.temporary = opener.temporary
    popup.quiet = opener.quiet
    popup.isPopup = true
    unawaited(popup.attach(host))
    // As in any browser, a tab that was opened only for a download goes again.
    host.events.on('download', () => popup.url === BLANK && popup.close())
    this.parts.onPopup(opener, popup)
    return popup
  }

  forget(tab: Tab): void {
    this.tabs.splice(this.tabs.indexOf(tab), 1)
    if (this.lastDriven === tab) this.lastDriven = undefined
    this.changed()
  }

  async #rest(): Promise<void> {
    await this.save()
    await this.#storage?.backend.rest?.()
  }

  #status(): SpaceInfo['status'] {
    if (this.tabs.some((tab) => tab.page?.crashed)) return 'error'
    if (this.tabs.some((tab) => tab.connecting)) return 'connecting'
    return this.tabs.some((tab) => tab.page) ? 'active' : 'idle'
  }

  async #restore(): Promise<SpaceStorage> {
    try {
      const backend = this.parts.openBackend(this)
      const login = await this.parts.openLogin(this, backend)
      return (this.#storage = { backend, login })
    } catch (error) {
      queueMicrotask(() => (this.#restored = undefined))
      if (error instanceof HandError && NO_BROWSER.has(error.code)) throw error
      throw new HandError('session_creation_failed', `Space "${this.name}" can't be opened: ${messageOf(error)}`)
    }
  }
}
