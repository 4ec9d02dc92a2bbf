import { expect, test } from './visit.ts'

test('a quick caller is not held to the limit on navigations, and a page is', async ({ visit, backing }) => {
  const page = `<a href="/next">Next</a> <script>const move = (times) => { for (let n = 1; n <= times; n++) history.replaceState(0, '', '?' + n) }</script>`
  const script = `const reached = await js('move(600); return location.search')
    const { url } = await gotoAndWait(BASE + '/' + reached + '#end')
    await js('move(600)')
    return [reached, new URL(url).hash, (await click('a')).navigated?.url.replace(BASE, '')]`
  const reached = backing === 'embedded' ? '?500' : expect.any(String)
  test.skip(backing === 'own' || backing === 'remote', 'Their flags are not ours to set.')
  expect(await visit({ '/': page, '/next': 'Next' }, script)).toEqual([reached, '#end', '/next'])
})

test('a page gets only so many popups for each input', async ({ visit, backing }) => {
  test.skip(backing !== 'embedded', 'Other browsers have their own limits.')
  const page = `<button onclick="window.open()">Open</button>`
  const script = `const opened = await js('Array.from({ length: 22 }, () => window.open()).filter(Boolean).length', { timeout: 40 })
    const [{ message }] = await listErrors()
    return [opened, message, Boolean((await click('button')).newTab)]`
  expect(await visit(page, script)).toEqual([20, expect.stringContaining('20 popups'), true])
})

test('a tab that keeps loading lets go of its old documents', async ({ visit, backing }) => {
  test.skip(backing !== 'embedded', 'Other browsers see to their own memory.')
  const script = `const heap = async () => (await cdp('Runtime.getHeapUsage')).usedSize
    let [most, least] = [0, Infinity]
    for (let n = 0; n < 60 && least > most / 4; n++) { await gotoAndWait(BASE + '/?' + n); least = await heap(); most = Math.max(most, least) }
    return least / most`
  expect(await visit('<p>Page', script)).toBeLessThan(0.25)
})
