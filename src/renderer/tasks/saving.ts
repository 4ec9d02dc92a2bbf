import i18next from 'i18next'
import type { ListedTask, SavedTask, StoredTask } from '../../shared/saved-tasks'
import { taskId } from '../../shared/task-schema'
import { call } from '../bridge'
import { confirm } from '../common/confirm'
import { taskOf } from './checks'
import { editingAt, setEditing } from './state'

const MAX_ID = 60

/** An id that is made from a title, and that no task has. */
export async function freeId(title: string): Promise<string> {
  const taken = new Set((await call('listTasks', {})).map(({ id }) => id.toLowerCase()))
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['task']
  const base = Array.from(words.join('-')).slice(0, MAX_ID).join('')
  let id = base
  for (let number = 2; taken.has(id) || !taskId.safeParse(id).success; number++) id = `${base}-${number}`
  return id
}

const saveAsNew = async (task: SavedTask): Promise<StoredTask> =>
  call('saveTask', { task: { ...task, id: await freeId(task.title) }, after: 0 })

const copyTitle = (title: string): string => i18next.t('editor.copyOf', { title })

export interface SaveOptions {
  asCopy?: boolean
  /** The newer version that the person has agreed to follow. */
  after?: number
  note?: string
}

/** Gives the id that the draft has from now on. It refuses if another version was saved meanwhile. */
export async function saveDraft(id: string, { asCopy, after, note }: SaveOptions = {}): Promise<string> {
  const editing = editingAt(id)
  if (!editing) return id
  const saved = asCopy ? { ...editing.present, title: copyTitle(editing.present.title) } : editing.present
  const task = taskOf(id, saved)
  const stored = await (asCopy || editing.version === 0
    ? saveAsNew(task)
    : call('saveTask', { task: { ...task }, after: after ?? editing.version, note }))
  // What was typed while it was being saved stays unsaved.
  const now = editingAt(id) ?? editing
  const present = now.present === editing.present ? saved : now.present
  if (stored.task.id !== id) setEditing(id, undefined)
  setEditing(stored.task.id, { ...now, present, saved, version: stored.version, typingIn: undefined })
  return stored.task.id
}

export async function duplicateTask({ id }: ListedTask): Promise<void> {
  const { task } = await call('readTask', { id })
  await saveAsNew({ ...task, title: copyTitle(task.title) })
}

export async function deleteTask({ id, title }: ListedTask): Promise<void> {
  const { t } = i18next
  const question = { title: t('editor.deleteTitle', { title }), text: t('editor.deleteText') }
  if (!(await confirm({ ...question, action: t('common.delete') }))) return
  await call('removeTask', { id })
  setEditing(id, undefined)
}

/** Asks first, and tells whether it is done. */
export async function discardDraft(id: string): Promise<boolean> {
  const { t } = i18next
  const question = { title: t('editor.discardTitle'), text: t('editor.discardText'), action: t('editor.discard') }
  const isConfirmed = await confirm(question)
  if (isConfirmed) setEditing(id, undefined)
  return isConfirmed
}
