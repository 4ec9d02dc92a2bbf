import { join } from 'node:path'
import type { Batch, BatchRow } from '../../src/shared/batches.ts'
import { removeFolder, scratchFolder } from '../support/hand.ts'
import { expect, test } from '../window/fixtures.ts'
import { type Gitea, ISSUE_COUNT, startGitea } from './gitea.ts'
import { recordOpeningAnIssue, signInToGitea } from './recorded-issue.ts'

let gitea: Gitea
const folder = scratchFolder()
test.beforeAll(async () => (gitea = await startGitea()))
test.afterAll(() => gitea.stop().finally(() => removeFolder(folder)))

async function opened(): Promise<string[]> {
  const path = `/repos/${gitea.repository}/issues?state=all&limit=50`
  const issues = await gitea.api<{ number: number; title: string; body: string }[]>(path)
  return issues.filter(({ number }) => number > ISSUE_COUNT + 1).map(({ title, body }) => `${title}: ${body}`)
}

test('a recorded task opens 20 issues from a spreadsheet, through a kill, with no duplicate', async ({ openDesk }) => {
  const desk = await openDesk()
  await signInToGitea(desk, gitea, 'Gitea')
  const task = await recordOpeningAnIssue(desk, gitea)
  await desk.quit()
  const hand = await desk.hand.start()
  const file = join(folder, 'issues.xlsx')
  const rows = Array.from({ length: 20 }, (_, index) => ({ Title: `工单 ${index + 1}`, Body: `00${index}` }))
  await hand.must(['write-rows', file, JSON.stringify(rows)])

  const running = hand.cli(['batch', 'run', task.id, file], { space: 'Gitea' })
  await expect
    .poll(async () => (await opened()).length, { timeout: 90_000, intervals: [50] })
    .toBeGreaterThanOrEqual(10)
  await hand.kill()
  await running
  await hand.start()
  const [{ id = '', status = '' } = {}] = await hand.json<Batch[]>(['batch', 'list'])
  expect(status).toBe('unfinished')

  await hand.cli(['batch', 'resume', id])
  const doubtful = await hand.json<{ rows: BatchRow[] }>(['batch', 'show', id, '--state', 'unknown'])
  expect(doubtful.rows.length).toBeLessThanOrEqual(1)
  for (const { row, cells } of doubtful.rows) {
    const isThere = (await opened()).includes(`${String(cells.Title)}: ${String(cells.Body)}`)
    await hand.must(['batch', 'mark', id, String(row), isThere ? 'done' : 'again'])
  }
  expect(await hand.json(['batch', 'resume', id])).toMatchObject({ status: 'completed', counts: { done: 20 } })
  expect((await opened()).toSorted()).toEqual(rows.map(({ Title, Body }) => `${Title}: ${Body}`).toSorted())
  await hand.stop()
})
