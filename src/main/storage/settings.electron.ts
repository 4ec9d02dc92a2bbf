import { app } from 'electron'
import Store from 'electron-store'
import { z } from 'zod'
import { Emitter } from '../../shared/emitter'
import { type Language, PANEL_WIDTH, preferences } from '../../shared/settings'
import type { Home } from './home'

const { language, theme, panelWidth, tourOffered } = preferences.shape

// A value that was edited into nonsense costs only itself.
const stored = z.object({
  language: language.catch('system'),
  theme: theme.catch('system'),
  panelWidth: panelWidth.catch(PANEL_WIDTH.usual),
  tourOffered: tourOffered.catch(false),
  /** The person has been told that the app goes on without its window. */
  toldOfTray: z.boolean().catch(false),
  window: z
    .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() })
    .optional()
    .catch(undefined),
  /** What the live view showed: each pane's Space, and the address of its tab. */
  panes: z.array(z.object({ spaceId: z.string(), url: z.string().optional() })).catch([]),
})
export type StoredSettings = z.infer<typeof stored>

/** `settings.json` in the home. */
export class Settings {
  readonly events = new Emitter<{ changed: [changes: Partial<StoredSettings>] }>()
  readonly #store: Store
  #values: StoredSettings

  constructor(home: Home) {
    this.#store = new Store({ cwd: home.root, name: 'settings', clearInvalidConfig: true })
    this.#values = stored.parse({ ...this.#store.store })
  }

  get values(): StoredSettings {
    return this.#values
  }

  get language(): Language {
    if (this.#values.language !== 'system') return this.#values.language
    return app.getPreferredSystemLanguages()[0]?.startsWith('zh') ? 'zh' : 'en'
  }

  update(changes: Partial<StoredSettings>): void {
    this.#values = stored.parse({ ...this.#values, ...changes })
    this.#store.store = this.#values
    this.events.emit('changed', changes)
  }
}
