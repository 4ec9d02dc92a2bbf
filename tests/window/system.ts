import type { ElectronApplication } from '@playwright/test'
import type { Menu, Notification, Tray } from 'electron'

interface Seen {
  menu?: Menu | null
  notices: Set<Notification>
}

declare global {
  var seenBySystem: Seen
}

export interface TrayItem {
  label: string
  items: TrayItem[]
}

/** What the app gives the system's tray and notifications, which a bare display doesn't show. */
export class System {
  private constructor(private readonly app: ElectronApplication) {}

  static async watch(app: ElectronApplication): Promise<System> {
    await app.evaluate(({ Tray, Notification }) => {
      const seen: Seen = (globalThis.seenBySystem = { notices: new Set() })
      const { setContextMenu } = Tray.prototype
      Tray.prototype.setContextMenu = function (this: Tray, menu) {
        setContextMenu.call(this, (seen.menu = menu))
      }
      Notification.prototype.show = function (this: Notification) {
        seen.notices.add(this)
      }
      Notification.prototype.close = function (this: Notification) {
        seen.notices.delete(this)
      }
    })
    return new System(app)
  }

  /** The labels of the items that can be chosen, in the submenu that those beginnings of labels lead to. */
  tray(...path: string[]): Promise<string[]> {
    return this.app.evaluate((_electron, labels) => {
      let { menu } = globalThis.seenBySystem
      for (const start of labels) menu = menu?.items.find(({ label }) => label.startsWith(start))?.submenu
      return menu?.items.filter(({ enabled, label }) => enabled && label).map(({ label }) => label) ?? []
    }, path)
  }

  async chooseInTray(...path: string[]): Promise<void> {
    await this.app.evaluate((_electron, labels) => {
      let item: Electron.MenuItem | undefined
      for (const start of labels) {
        item = (item?.submenu ?? globalThis.seenBySystem.menu)?.items.find(({ label }) => label.startsWith(start))
        if (!item) throw new Error(`The tray has no item ${start}.`)
      }
      item?.click()
    }, path)
  }

  notices(): Promise<string[]> {
    return this.app.evaluate(() =>
      Array.from(globalThis.seenBySystem.notices, ({ title, body }) => `${title}\n${body}`),
    )
  }

  async clickNotice(): Promise<void> {
    await this.app.evaluate(() => void [...globalThis.seenBySystem.notices].at(-1)?.emit('click'))
  }
}
