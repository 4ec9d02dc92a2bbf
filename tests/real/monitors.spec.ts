import { addMonitor, gist } from '../monitors/support.ts'
import { expect, type Hand, test } from '../support/fixtures.ts'
import { type Gitea, ISSUE_COUNT, startGitea } from './gitea.ts'

let gitea: Gitea
test.beforeAll(async () => void (gitea = await startGitea()))
test.afterAll(() => gitea.stop())

function signIn(hand: Hand): Promise<unknown> {
  const { base, username, password } = gitea
  const input = { loginUrl: `${base}/user/login`, credentials: { username, password } }
  return hand.json(['template', 'run', 'auto_login_action'], { input })
}

test("a signed-in monitor on Gitea's issues tells exactly what changed", async ({ startHand }) => {
  test.setTimeout(300_000)
  const hand = await startHand()
  const { base, repository, api } = gitea
  const url = `${base}/${repository}/issues`
  await signIn(hand)
  const list = {
    itemSelector: '#issue-list > *',
    fieldMappings: { number: 'a.index', title: '.issue-title', opened: '.flex-item-body' },
    key: 'number',
    pagination: { next: '.pagination a.navigation:has(.octicon-chevron-right)' },
  }
  const issues = await addMonitor(hand, { url, list })
  const page = await addMonitor(hand, { url, ignore: ['footer'] })
  await hand.must(['monitor', 'pause', '--all'])
  const both = async (): Promise<string[]> => [gist(await issues.check()), gist(await page.check())]
  const firstAge = (): Promise<string> =>
    hand.run(
      `await gotoAndWait('${url}'); await waitForText('Issue'); return readText('#issue-list > :first-child relative-time')`,
    )

  expect(await issues.check()).toMatchObject({ status: 'baseline', rows: ISSUE_COUNT })
  await page.check()
  const age = await firstAge()
  await expect.poll(firstAge, { timeout: 90_000, intervals: [5000] }).not.toBe(age)
  expect(await both()).toEqual(['unchanged', 'unchanged'])

  await api(`/repos/${repository}/issues`, { title: '三月的发票' })
  await api(`/repos/${repository}/issues/7`, { title: 'Issue seven' }, 'PATCH')
  const changed = await issues.check()
  expect(gist(changed)).toBe('changed! +#61 ~#7')
  expect(changed.changed?.[0]?.cells).toEqual({ title: { old: 'Issue 7', new: 'Issue seven' } })
  expect(gist(await page.check())).toBe('changed!')

  await hand.kill()
  await hand.start()
  expect(await both()).toEqual(['unchanged', 'unchanged'])

  // The session is ended from outside, and the Space keeps its dead cookie.
  const cookies = await hand.run<{ name: string; value: string }[]>('return getCookies()')
  const headers = { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') }
  for (const method of ['POST', 'GET']) await fetch(`${base}/user/logout`, { method, headers, redirect: 'manual' })
  expect(await both()).toEqual(['signed_out', 'signed_out'])
  expect((await issues.check()).signInUrl).toContain('/user/login')

  await signIn(hand)
  expect(await both()).toEqual(['unchanged', 'unchanged'])
})
