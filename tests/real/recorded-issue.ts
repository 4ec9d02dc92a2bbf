import type { SavedTask } from '../../src/shared/saved-tasks.ts'
import { type Desk, expect } from '../window/desk.ts'
import { saveRecording, startRecording } from '../window/recorder.ts'
import type { Gitea } from './gitea.ts'

export const RECORDED_ISSUE = { title: 'Recorded by hand 手工', body: 'It was typed once.' }

/** Signs in to Gitea in a new Space of that name, which belongs to the person. */
export async function signInToGitea(desk: Desk, gitea: Gitea, space: string): Promise<void> {
  await desk.makeSpace(space, `${gitea.base}/user/login`)
  await desk.type('#user_name', gitea.username)
  await desk.type('#password', gitea.password)
  await desk.click('form button.primary')
  await desk.expectViews([`${gitea.base}/`])
}

/**
 * Records, in the signed-in Space that is shown, the opening of one issue, which Gitea then has. The task is saved as
 * `open-issue`, with the parameters `title` and `body` in place of what was typed.
 */
export async function recordOpeningAnIssue(desk: Desk, gitea: Gitea): Promise<SavedTask> {
  const issues = `${gitea.base}/${gitea.repository}/issues`
  await desk.go(issues)
  await startRecording(desk)
  await desk.click('a.button[href$="/issues/new"]')
  await desk.expectPage(`location.pathname.endsWith('/new') && document.readyState`, 'complete')
  await desk.type('#issue_title', RECORDED_ISSUE.title)
  await desk.type('textarea[name=content]', RECORDED_ISSUE.body)
  await desk.click('#new-issue button.primary')
  await desk.expectPage(String.raw`/\/issues\/\d+$/.test(location.pathname)`, true)
  const recorded = await saveRecording(desk, 'open-issue')

  const placeholders = new Map<unknown, string>(
    Object.entries(RECORDED_ISSUE).map(([name, text]) => [text, `{{${name}}}`]),
  )
  const steps = recorded.steps.map((step) => ('text' in step ? { ...step, text: placeholders.get(step.text) } : step))
  const task = { ...recorded, steps, parameters: Object.keys(RECORDED_ISSUE).map((name) => ({ name })) }
  const saving = { name: 'saveTask', input: { task } }
  expect(await desk.window.evaluate(`hand.request('command', ${JSON.stringify(saving)})`)).toHaveProperty('value')
  return task
}
