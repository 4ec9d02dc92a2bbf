import type { Locator, Page } from '@playwright/test'
import type { SavedTask, TaskOutput } from '../../src/shared/saved-tasks.ts'
import { type Desk, expect } from './desk.ts'

/** The page in the live view. Its mouse and keyboard reach the browser from outside the app, as a person's do. */
export async function shownPage(desk: Desk, url: string): Promise<Page> {
  await desk.expectViews([url])
  const find = (): Page | undefined => desk.app.windows().findLast((page) => page.url() === url)
  await expect.poll(find, { intervals: [30] }).toBeTruthy()
  return find() ?? desk.window
}

export async function startRecording(desk: Desk): Promise<void> {
  await desk.button('Record a task').last().click()
  await expect(desk.button('Pause')).toBeVisible()
}

export const recordedSteps = (desk: Desk): Locator =>
  desk.window.getByRole('list', { name: 'Recorded steps' }).getByRole('listitem')

export async function savedTask(desk: Desk, id: string): Promise<SavedTask> {
  const reply = await desk.window.evaluate<{ value: { task: SavedTask } }>(
    `hand.request('command', { name: 'readTask', input: { id: ${JSON.stringify(id)} } })`,
  )
  return reply.value.task
}

/** Ends the recording, and gives the task as it was saved. `id` has to be one as it is. */
export async function saveRecording(desk: Desk, id: string, { keepsPasswords = false } = {}): Promise<SavedTask> {
  await desk.button('Stop').click()
  await desk.field('Name of the task').fill(id)
  if (keepsPasswords) await desk.window.getByRole('checkbox', { name: /^Keep the password/ }).check()
  await desk.button('Save task').click()
  await expect(desk.window.getByRole('list', { name: 'Recorded steps' })).toBeHidden()
  return savedTask(desk, id)
}

/** Runs a saved task from the terminal, in a Space of its own, and gives what it kept. */
export async function replay(desk: Desk, id: string, input: object = {}): Promise<Record<string, unknown>> {
  return (await desk.hand.json<TaskOutput>(['template', 'run', id], { space: `replay-${id}`, input })).values
}
