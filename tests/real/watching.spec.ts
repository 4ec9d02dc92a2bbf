import { expect, test } from '../window/fixtures.ts'
import { checkNow, start, watchPart } from '../window/watching.ts'
import { type Gitea, ISSUE_COUNT, startGitea } from './gitea.ts'

let gitea: Gitea
test.beforeAll(async () => (gitea = await startGitea()))
test.afterAll(() => gitea.stop())

test('three clicks watch all pages of Gitea’s issues, and a new one is all that is reported', async ({ openDesk }) => {
  const desk = await openDesk()
  await desk.makeSpace('Gitea', `${gitea.base}/user/login`)
  await desk.type('#user_name', gitea.username)
  await desk.type('#password', gitea.password)
  await desk.click('form button.primary')
  await desk.expectViews([`${gitea.base}/`])
  await desk.go(`${gitea.base}/${gitea.repository}/issues`)
  await watchPart(desk, `#issue-list a[href$="/issues/${ISSUE_COUNT - 1}"]`)
  await start(desk)
  await expect(desk.button(/^First check/)).toContainText(`${ISSUE_COUNT} rows`)

  await gitea.api(`/repos/${gitea.repository}/issues`, { title: 'The pallet is missing' })
  await checkNow(desk)
  const history = desk.window.getByRole('region', { name: 'History' })
  await expect(history.getByRole('heading', { level: 3 })).toHaveText(['1 added'])
  await expect(history.getByRole('region')).toContainText(new RegExp(`#${ISSUE_COUNT + 1}.*The pallet is missing`))
})
