/** The ways into saved tasks, and the drafts of those that are being edited. */
import { atom, useAtomValue } from 'jotai'
import type { ListedTask, SavedTask, StoredTask } from '../../shared/saved-tasks'
import { call, on, request } from '../bridge'
import { complain, send } from '../common/notices'
import { goTo } from '../destinations'
import { taskTitles } from '../i18n/index'
import { store, templateDialogAtom } from '../state'
import { changed, type History, historyOf } from './history'
import { linesOf, type TaskDraft } from './lines'

const MAX_DISMISSED = 500

export interface Editing extends History<TaskDraft> {
  /** The version that it began from, which is 0 for a task that was never saved. */
  version: number
  /** That version, if it is still known. */
  saved?: TaskDraft
}

export const isUnsaved = ({ present, saved }: Editing): boolean => present !== saved

export function draftOfTask({ title, description, parameters, steps }: Omit<SavedTask, 'id' | 'format'>): TaskDraft {
  return { title, description, parameters, lines: linesOf(steps) }
}

export function editingOf({ task, version }: StoredTask): Editing {
  const saved = draftOfTask(task)
  return { ...historyOf(saved), version, saved }
}

/** By the task's id. */
export const editingsAtom = atom(new Map<string, Editing>())

export const unsavedCountAtom = atom((get) => [...get(editingsAtom).values()].filter(isUnsaved).length)

/** The keys of the repairs that the person has dismissed. */
export const dismissedAtom = atom<string[]>([])

interface Kept {
  drafts: [id: string, version: number, draft: TaskDraft][]
  dismissed: string[]
}

const restoring = request('readDrafts', {})
  .then((text) => {
    if (!text) return
    const { drafts, dismissed }: Kept = JSON.parse(text)
    const restored = drafts.map(([id, version, draft]) => [id, { ...historyOf(draft), version }] as const)
    store.set(editingsAtom, (editings) => new Map([...editings, ...restored]))
    store.set(dismissedAtom, dismissed)
  })
  .catch(complain)

let isKeeping = false
let isBehind = false

/** Writes the unsaved drafts to disk at once, so that they outlast a quit. One write is under way at a time. */
async function keep(): Promise<void> {
  isBehind = true
  if (isKeeping) return
  isKeeping = true
  await restoring
  while (isBehind) {
    isBehind = false
    const unsaved = [...store.get(editingsAtom)].filter(([, editing]) => isUnsaved(editing))
    const drafts: Kept['drafts'] = unsaved.map(([id, { version, present }]) => [id, version, present])
    await send('writeDrafts', { text: JSON.stringify({ drafts, dismissed: store.get(dismissedAtom) }) })
  }
  isKeeping = false
}

export function setEditing(id: string, editing: Editing | undefined): void {
  const editings = new Map(store.get(editingsAtom))
  if (editing) editings.set(id, editing)
  else editings.delete(id)
  store.set(editingsAtom, editings)
  void keep()
}

export const editingAt = (id: string): Editing | undefined => store.get(editingsAtom).get(id)

export function travel(id: string, change: (history: History<TaskDraft>) => History<TaskDraft>): void {
  const editing = editingAt(id)
  if (editing) setEditing(id, { ...change(editing), version: editing.version, saved: editing.saved })
}

/** `change` gets the draft as it is then, since a pick may end long after it began. */
export const edit = (id: string, change: (draft: TaskDraft) => TaskDraft, typingIn?: string): void =>
  travel(id, (history) => changed(history, change(history.present), typingIn))

export function dismissRepair(key: string): void {
  store.set(dismissedAtom, (keys) => [...keys, key].slice(-MAX_DISMISSED))
  void keep()
}

const tasksAtom = atom<ListedTask[]>([])

async function loadTasks(): Promise<void> {
  const tasks = await call('listTasks', {})
  for (const { id, title } of tasks) taskTitles.set(id, title)
  store.set(tasksAtom, tasks)
}
on('changed', (topics) => topics.includes('tasks') && void loadTasks().catch(complain))
await loadTasks().catch(complain)

export const useTasks = (): ListedTask[] => useAtomValue(tasksAtom)

/** Opens the editor. `part` is one of its tabs, or the index of a step. */
export const openTask = (id: string, part?: string): void => goTo({ place: { section: 'tasks', id, part } })

/** Opens the editor on a task that is not saved yet. */
export function editNewTask(task: Pick<SavedTask, 'title' | 'steps'> & Partial<SavedTask>): void {
  // No saved task's id has a colon.
  const id = `new:${crypto.randomUUID()}`
  setEditing(id, { ...historyOf(draftOfTask({ parameters: [], ...task })), version: 0 })
  openTask(id)
}

export const runTaskForm = (id: string): void => store.set(templateDialogAtom, { id })
