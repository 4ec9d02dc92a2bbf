import type { Destination } from '../../shared/ipc-places'
import type { Language } from '../../shared/settings'
import { Settings } from '../storage/settings.electron'
import { type Notice, showNotice } from './notifications'
import type { DesktopParts } from './parts'
import { Person } from './person'
import { type AppTray, startTray } from './tray/index'
import { openWorkbench, type Workbench } from './workbench'

/** The app on a person's desktop. It is there whether or not the window is. */
export class Shell {
  readonly settings: Settings
  readonly person: Person
  readonly tray: AppTray
  #workbench: Workbench | undefined

  constructor(private readonly parts: DesktopParts) {
    this.settings = new Settings(parts.home)
    this.person = new Person(parts)
    this.tray = startTray(parts, this)
  }

  start(): void {
    if (!this.tray.startsInBackground) this.open()
  }

  language(): Language {
    return this.settings.language
  }

  /** Opens the window, or brings it to the front. That takes the focus, so it is for what the person asked for. */
  open(destination?: Destination): void {
    if (this.#workbench) this.#workbench.raise()
    else this.#workbench = openWorkbench(this.parts, this)
    if (destination) this.#workbench.lead(destination)
  }

  /** Shows a notification of the system. It gives a function that takes it back. */
  notify(notice: Notice, destination?: Destination): () => void {
    return showNotice(notice, () => this.open(destination))
  }

  close(): void {
    this.tray.close()
    this.#workbench?.close()
  }
}
