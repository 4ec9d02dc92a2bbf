import { app, type BrowserWindow } from 'electron'
import { parseAddress } from '../../../shared/address'
import { isText } from '../../../shared/dotted-paths'
import type { Unsubscribe } from '../../../shared/emitter'
import { type ActNews, PASSWORD_WORDS, type RecordingState } from '../../../shared/recording'
import type { TaskStep } from '../../../shared/task-steps'
import { unawaited } from '../../browser/cdp'
import type { Chooser } from '../../browser/file-choosers'
import type { Frame } from '../../browser/frame'
import type { Space } from '../../browser/space'
import { BLANK, type Tab } from '../../browser/tab'
import type { LiveView } from '../live/live-view'
import type { Pane } from '../live/pane'
import type { ShownPage } from '../live/shown-page'
import { Draft } from './draft'
import { entryOf, literal, publicAddress } from './steps'
import { Tap } from './tap'
import { chooseFiles } from './uploads'

/** A server may take this long to prepare the file that a click asked for. */
const DOWNLOAD_WITHIN_MS = 120_000
/** The browser lets a page open a file chooser only this soon after a click. */
const CHOOSER_WITHIN_MS = 5000

interface Surroundings {
  window: BrowserWindow
  live: LiveView
  onChanged(): void
}

/** Follows the person through the tabs of one Space. */
export class Recording {
  readonly draft: Draft
  status: RecordingState['status'] = 'paused'
  /** The tabs that a replay will have, in the order of their opening. */
  #tabs: Tab[] = []
  /** The one that a replay is in after the steps so far, if that is certain. */
  #current: Tab | undefined
  /** Where they were when the person paused. */
  #pausedAt = new Map<Tab, string>()
  readonly #taps = new Map<ShownPage, { tap: Tap; undo: Unsubscribe[] }>()
  #stopFollowing: Unsubscribe | undefined
  #turn = Promise.resolve()

  constructor(
    readonly space: Space,
    private readonly around: Surroundings,
  ) {
    this.draft = new Draft(around.onChanged)
  }

  /** The pane that shows its Space, if one does. */
  get pane(): Pane | undefined {
    return this.space.tabs.map((tab) => this.around.live.paneShowing(tab)).find(Boolean)
  }

  /** Pages are listened to only while the status is `recording`. */
  setStatus(status: RecordingState['status']): Promise<void> {
    return (this.#turn = this.#turn.then(async () => {
      if (this.status === 'recording' && status !== 'recording') await this.#leave()
      const resumes = this.status !== 'recording' && status === 'recording'
      this.status = status
      if (resumes) this.#resume()
      this.around.onChanged()
    }))
  }

  add(tab: Tab, step: TaskStep): void {
    this.#enter(tab)
    this.draft.add({ step: literal(step) })
  }

  /** The person has typed an address for that tab, or for a new one. */
  open(tab: Tab, typed: string): void {
    const url = publicAddress(parseAddress(typed))
    if (this.#tabs.includes(tab)) this.add(tab, { action: 'gotoAndWait', url })
    else this.#begin(tab, url)
  }

  answer(tab: Tab, { accept, text }: Record<string, unknown>): void {
    const { message = '', origin = '' } = tab.page?.dialog ?? {}
    if (!isText(text) || !text || !PASSWORD_WORDS.test(message))
      return this.add(tab, { action: 'handleDialog', accept, text })
    this.#enter(tab)
    const password = { value: text, site: URL.parse(origin)?.host ?? '' }
    this.draft.add({ step: { action: 'handleDialog', accept }, password })
  }

  close(tab: Tab): void {
    if (this.#tabs.includes(tab)) this.add(tab, { action: 'closeTab' })
  }

  #resume(): void {
    this.#stopFollowing = this.around.live.events.on('changed', () => this.#tapShownPage())
    this.#tapShownPage()
    const tab = this.pane?.tab
    if (!tab || tab.url === BLANK) return
    const hasMoved = this.#pausedAt.has(tab) && this.#pausedAt.get(tab) !== tab.url
    if (this.#tabs.length === 0 || hasMoved) this.open(tab, this.space.passwords.strip(tab.url))
  }

  async #leave(): Promise<void> {
    this.#stopFollowing?.()
    this.#pausedAt = new Map(this.#tabs.map((tab) => [tab, tab.url]))
    const taps = [...this.#taps.values()]
    this.#taps.clear()
    await Promise.all(taps.map(({ tap }) => tap.close()))
    for (const undo of taps.flatMap((one) => one.undo)) undo()
  }

  #tapShownPage(): void {
    const { page: shown, tab } = this.pane ?? {}
    if (!shown || !tab || this.#taps.has(shown)) return
    const { page, host } = shown
    const tap = new Tap(shown, (news, frame) => this.#hear(tab, news, frame))
    const undo = [
      page.choosers.keep(),
      page.choosers.events.on('opened', (chooser) => tap.isPersonsTurn && unawaited(this.#upload(chooser))),
      host.events.on('download', () => tap.isPersonsTurn && this.#download()),
      page.events.on('opened', (popup) => {
        if (!popup || !tap.isPersonsTurn || !this.#tabs.includes(tab)) return
        this.#tabs.push(popup)
      }),
    ]
    this.#taps.set(shown, { tap, undo })
  }

  #hear(tab: Tab, { id: key, act }: ActNews, frame: Frame): void {
    if (!act) return this.draft.remove({ key })
    const entry = { ...entryOf(act, frame), key }
    const typed = this.draft.last?.password
    // The whole of a password is known once the next thing is done.
    if (typed && this.draft.last?.key !== key) this.space.passwords.add(typed.value)
    if (this.draft.update(entry)) return
    this.#enter(tab)
    this.draft.add(entry)
  }

  #enter(tab: Tab): void {
    this.#tabs = this.#tabs.filter((other) => other === tab || !other.closed)
    if (!this.#tabs.includes(tab)) return this.#begin(tab, this.space.passwords.strip(tab.url))
    if (tab !== this.#current) this.draft.add({ step: { action: 'useTab', number: this.#tabs.indexOf(tab) + 1 } })
    this.#current = tab
  }

  #begin(tab: Tab, url: string): void {
    this.draft.add({ step: literal({ action: this.#current ? 'newTab' : 'gotoAndWait', url }) })
    this.#tabs.push((this.#current = tab))
  }

  /** The plain click that is the last step, if it is no older than that. */
  #lastClick(withinMs: number): { id: number; target: unknown } | undefined {
    const { last } = this.draft
    if (last?.step.action !== 'click' || !('target' in last.step) || Date.now() - last.at > withinMs) return undefined
    return { id: last.id, target: last.step.target }
  }

  #download(): void {
    const click = this.#lastClick(DOWNLOAD_WITHIN_MS)
    const folder = literal({ action: 'download', folder: app.getPath('downloads') })
    if (click) this.draft.replace(click.id, { ...folder, target: click.target })
  }

  async #upload(chooser: Chooser): Promise<void> {
    const click = this.#lastClick(CHOOSER_WITHIN_MS)
    const files = await chooseFiles(this.around.window, chooser)
    if (!click) return
    if (files.length === 0) return this.draft.remove({ id: click.id })
    const upload = literal({ action: 'uploadFile', paths: files.length === 1 ? files[0] : files })
    this.draft.replace(click.id, { ...upload, target: click.target })
  }
}
