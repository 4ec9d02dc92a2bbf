import { expect, test } from '../window/fixtures.ts'
import { type Gitea, ISSUE_COUNT, startGitea } from './gitea.ts'
import { RECORDED_ISSUE, recordOpeningAnIssue, signInToGitea } from './recorded-issue.ts'

let gitea: Gitea
test.beforeAll(async () => (gitea = await startGitea()))
test.afterAll(() => gitea.stop())

test('the opening of an issue is recorded in Gitea, and opens another', async ({ openDesk }) => {
  const desk = await openDesk()
  await signInToGitea(desk, gitea, 'Gitea')
  const { id, steps } = await recordOpeningAnIssue(desk, gitea)
  expect(steps.map(({ action }) => action)).toEqual(['gotoAndWait', 'click', 'fillInput', 'fillInput', 'click'])

  const input = { title: 'Replayed 重放', body: 'With no hands.' }
  const running = desk.hand.must(['template', 'run', id], { space: 'Gitea', input })
  await desk.answer('Always allow')
  await running
  const issue = (number: number) => gitea.api(`/repos/${gitea.repository}/issues/${number}`)
  expect(await issue(ISSUE_COUNT + 1)).toMatchObject(RECORDED_ISSUE)
  await expect(async () => expect(await issue(ISSUE_COUNT + 2)).toMatchObject(input)).toPass({ timeout: 5000 })
})
