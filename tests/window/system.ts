import type { ElectronApplication } from '@playwright/test'
import type { Menu, Notification, Tray } from 'electron'

interface Seen {
  menu?: Menu | null
  notices: Set<Notification>
}

declare global {
  var seenBySystem: Seen
}

/** What the app gives the system's tray and notifications, which a bare display doesn't show. */
export class System {
  private constructor(private readonly app: ElectronApplication) {}

  static async watchTray(app: ElectronApplication): Promise<System> {
    await app.evaluate(({ Tray }) => {
      if (globalThis.seenBySystem) return
      globalThis.seenBySystem = { notices: new Set() }
      const { setContextMenu } = Tray.prototype
      Tray.prototype.setContextMenu = function (this: Tray, menu) {
        setContextMenu.call(this, (globalThis.seenBySystem.menu = menu))
      }
    })
    return new System(app)
  }

  /** Notifications are then kept here, and not shown. */
  static async watch(app: ElectronApplication): Promise<System> {
    const system = await System.watchTray(app)
    await app.evaluate(({ Notification }) => {
      const { notices } = globalThis.seenBySystem
      notices.clear()
      Notification.prototype.show = function (this: Notification) {
        notices.add(this)
      }
      Notification.prototype.close = function (this: Notification) {
        notices.delete(this)
      }
    })
    return system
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
