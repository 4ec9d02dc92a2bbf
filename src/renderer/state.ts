import { atom, getDefaultStore } from 'jotai'
import { Emitter } from '../shared/emitter'
import type { Shortcut } from '../shared/ipc'
import type { Place, SettingsSection } from '../shared/ipc/places'
import type { DesktopState, SpaceState } from '../shared/ipc/state'
import { paced } from '../shared/paced'
import type { Run } from '../shared/runs'
import { on, request } from './bridge'

export const HISTORY_LENGTH = 500
const RUNS_BATCH_MS = 250

export const store = getDefaultStore()

export const desktopAtom = atom<DesktopState>(await request('state', {}))
on('state', (state) => store.set(desktopAtom, state))

export const activePaneAtom = atom((get) => {
  const { panes, activePane } = get(desktopAtom)
  return panes.find(({ id }) => id === activePane)
})

/** Newest first. */
export const runsAtom = atom<Run[]>([])

export function noteRuns(news: Iterable<Run>, { onlyNew = false } = {}): void {
  const runs = new Map(store.get(runsAtom).map((run) => [run.id, run]))
  for (const run of news) if (!onlyNew || !runs.has(run.id)) runs.set(run.id, run)
  store.set(runsAtom, [...runs.values()].sort((a, b) => b.startedAt - a.startedAt).slice(0, HISTORY_LENGTH))
}

const unnoted: Run[] = []
const noteNews = paced(RUNS_BATCH_MS, () => noteRuns(unnoted.splice(0)))
on('run', (run) => {
  unnoted.push(run)
  noteNews()
})
noteRuns(await request('listRuns', { limit: HISTORY_LENGTH }))

export const isUnderWay = (run: Run): boolean => run.endedAt === undefined

export const placeAtom = atom<Place>({ section: 'hands' })

export type OpenDialog =
  | { kind: 'settings'; section?: SettingsSection }
  | { kind: 'newSpace' }
  | { kind: 'renameSpace' | 'forkSpace' | 'clearSpace' | 'deleteSpace'; space: SpaceState }
  | { kind: 'allowedSites' | 'setup' | 'copyLogin'; space: SpaceState }
  | { kind: 'screenshots'; takeOne: boolean }

export const dialogAtom = atom<OpenDialog>()

export interface TemplateRequest {
  /** Of a template or a saved task. */
  id?: string
  input?: unknown
  /** The dotted path of the field to begin in. */
  field?: string
  /** Begin by picking that field's element. */
  repick?: boolean
}

export const templateDialogAtom = atom<TemplateRequest>()

/** How many of our dialogs and menus are open. A page would be drawn over them, so it gives way to its picture. */
export const overlaysAtom = atom(0)

export const pickingAtom = atom(false)

export const shortcuts = new Emitter<Record<Shortcut, []>>()
on('shortcut', (name) => shortcuts.emit(name))
