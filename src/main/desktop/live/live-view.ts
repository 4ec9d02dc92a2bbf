import type { BrowserWindow } from 'electron'
import { Emitter } from '../../../shared/emitter'
import { HandError } from '../../../shared/errors'
import type { DesktopState } from '../../../shared/ipc/state'
import type { Run } from '../../../shared/runs'
import { EmbeddedPage } from '../../browser/embedded/embedded-page'
import type { Page } from '../../browser/page'
import type { Space } from '../../browser/space'
import type { Spaces } from '../../browser/spaces'
import type { Tab } from '../../browser/tab'
import type { StoredSettings } from '../../storage/settings.electron'
import { CastPage } from './cast-page'
import { NativePage } from './native-page'
import { Pane, tabState } from './pane'
import type { ShownPage } from './shown-page'

const MAX_PANES = 2

interface LiveViewEvents {
  changed: []
  /** Only a Space that is out of view has changed. */
  stirred: []
  /** The person has asked to see a Space. */
  shown: []
  /** A page is shown for the first time. */
  met: [page: ShownPage, tab: Tab]
}

/** Which Spaces and tabs are in view. Only the person moves it, or a run that they asked to watch. */
export class LiveView {
  readonly events = new Emitter<LiveViewEvents>()
  readonly #pages = new WeakMap<Page, ShownPage>()
  readonly #lastSeen = new WeakMap<Space, Tab>()
  #panes: Pane[] = []
  #active: Pane | undefined
  #paneCount = 0
  readonly #usedAt = new WeakMap<Space, number>()

  constructor(
    private readonly window: BrowserWindow,
    private readonly spaces: Spaces,
    private readonly claim: (space: Space) => void,
  ) {
    spaces.events.on('changed', (space) => {
      const pane = this.#paneOf(space)
      if (!pane) return this.events.emit('stirred')
      if (spaces.byId(space.id)) pane.refresh()
      else this.close(pane)
      this.#changed()
    })
    spaces.events.on('popup', (opener, popup) => {
      if (opener.shown && !opener.holder) this.#paneOf(opener.space)?.show(popup)
    })
  }

  get active(): Pane | undefined {
    return this.#active
  }

  /** When the person last typed or clicked in a Space that is still in view. */
  get usedAt(): number {
    return Math.max(0, ...this.#panes.map(({ space }) => this.#usedAt.get(space) ?? 0))
  }

  pane(id: number): Pane {
    const pane = this.#panes.find((other) => other.id === id)
    if (pane) return pane
    throw new HandError('cancelled', 'That side of the live view has been closed.')
  }

  paneShowing(tab: Tab): Pane | undefined {
    return this.#panes.find((pane) => pane.tab === tab)
  }

  state(): Pick<DesktopState, 'spaces' | 'panes' | 'activePane'> {
    const spaces = this.spaces.list().map((space) => {
      const tab = this.#frontTab(space)
      return { ...space.info(), tab: tab && tabState(tab) }
    })
    return { spaces, panes: this.#panes.map((pane) => pane.state()), activePane: this.#active?.id }
  }

  /** Shows a Space in the active pane, or with `beside` in the other one. */
  show(space: Space, { beside = false, tab = this.#frontTab(space) } = {}): Pane {
    this.events.emit('shown')
    const showing = this.#paneOf(space)
    if (showing) return this.activate(showing)
    const reused = beside ? this.#panes.find((pane) => pane !== this.#active) : this.#active
    const pane = reused ?? this.#addPane(space)
    this.#remember(pane)
    pane.enter(space, tab)
    return this.activate(pane)
  }

  activate(pane: Pane): Pane {
    this.#active = pane
    this.#changed()
    return pane
  }

  close(pane: Pane): void {
    this.#remember(pane)
    pane.leave()
    this.#panes = this.#panes.filter((other) => other !== pane)
    if (this.#active === pane) this.#active = this.#panes[0]
    this.#changed()
  }

  /** Moves the keyboard from a page back to the window's own controls. */
  takeFocus(): void {
    if (this.window.isFocused()) this.window.webContents.focus()
  }

  closeAll(): void {
    for (const pane of this.#panes) this.close(pane)
  }

  /** Shows a run's Space, and its tabs as it goes from one to the next. */
  watch(run: Run): void {
    const space = this.spaces.byId(run.spaceId ?? '')
    if (!space) return
    this.show(space).following = run.id
    this.keepUpWith(run)
  }

  keepUpWith({ id, tabId }: Run): void {
    const pane = this.#panes.find(({ following }) => following === id)
    const tab = pane?.space.tabs.find((other) => other.id === tabId)
    if (tab) pane?.follow(tab)
  }

  saved(): StoredSettings['panes'] {
    const lasting = this.#panes.filter(({ space }) => !space.ephemeral)
    return lasting.map(({ space, tab }) => ({ spaceId: space.id, url: tab?.url }))
  }

  restore(saved: StoredSettings['panes']): void {
    for (const { spaceId, url } of saved.slice(0, MAX_PANES)) {
      const space = this.spaces.byId(spaceId)
      if (space) this.show(space, { beside: true, tab: space.tabs.find((tab) => tab.url === url) })
    }
  }

  #changed(): void {
    this.events.emit('changed')
  }

  #paneOf(space: Space): Pane | undefined {
    return this.#panes.find((pane) => pane.space === space)
  }

  #remember({ space, tab }: Pane): void {
    if (tab) this.#lastSeen.set(space, tab)
  }

  #frontTab(space: Space): Tab | undefined {
    const tabs = space.tabs.filter((tab) => !tab.quiet)
    const candidates = [tabs.find((tab) => tab.holder), this.#paneOf(space)?.tab, this.#lastSeen.get(space)]
    return [...candidates, space.lastDriven, tabs.at(-1)].find((tab) => tab && !tab.closed)
  }

  #addPane(space: Space): Pane {
    const parts = { window: this.window, pageOf: (tab: Tab) => this.#pageOf(tab), onChanged: () => this.#changed() }
    const pane = new Pane(++this.#paneCount, space, parts)
    this.#panes.push(pane)
    return pane
  }

  #pageOf(tab: Tab): ShownPage | undefined {
    const { page } = tab
    if (!page) return undefined
    const known = this.#pages.get(page)
    if (known) return known
    const { host } = page
    const onChanged = (): void => this.#changed()
    const shown =
      host instanceof EmbeddedPage
        ? new NativePage(page, host, this.window, onChanged)
        : new CastPage(page, this.window, onChanged)
    this.#pages.set(page, shown)
    page.events.on('aimed', (box) => this.paneShowing(tab)?.mark(box))
    host.events.on('personInput', () => this.#claim(tab))
    this.events.emit('met', shown, tab)
    return shown
  }

  /** A Space is the person's once they type or click in it. */
  #claim(tab: Tab): void {
    const pane = this.paneShowing(tab)
    if (!pane) return
    this.#usedAt.set(tab.space, Date.now())
    if (pane !== this.#active) this.activate(pane)
    if (tab.space.owner === 'person' && !tab.temporary) return
    tab.temporary = false
    this.claim(tab.space)
    tab.space.changed()
  }
}
