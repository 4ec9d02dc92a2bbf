import { app } from 'electron'
import Store from 'electron-store'
import { z } from 'zod'
import { Emitter } from '../../shared/emitter'
import { type Language, preferences } from '../../shared/settings'
import type { Home } from './home'
import { readSettings } from './settings-file'

const { language, theme, panelWidth, tourOffered, checksForUpdates } = preferences.shape

// A value that was edited into nonsense costs only itself.
const stored = z.object({
  language: language.catch('system'),
  theme: theme.catch('system'),
  panelWidth: panelWidth.catch(undefined),
  tourOffered: tourOffered.catch(false),
  checksForUpdates: checksForUpdates.catch(false),
  updateCheckedAt: z.number().catch(0),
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

  constructor(private readonly home: Home) {
    this.#values = stored.parse(readSettings(home))
    this.#store = new Store({ cwd: home.root, name: 'settings', clearInvalidConfig: true })
  }

  get values(): StoredSettings {
    return this.#values
  }

  get language(): Language {
    if (this.#values.language !== 'system') return this.#values.language
    return app.getPreferredSystemLanguages()[0]?.startsWith('zh') ? 'zh' : 'en'
  }

  update(changes: Partial<StoredSettings>): void {
    this.#store.store = { ...readSettings(this.home), ...changes }
    this.#values = stored.parse({ ...this.#values, ...changes })
    this.events.emit('changed', changes)
  }
}
