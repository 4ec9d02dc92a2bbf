import { addMonitor, gist, reply } from '../monitors/support.ts'
import { expect, test } from '../support/fixtures.ts'

test('a page with a request that never ends is compared like any other', async ({ hand, serve }) => {
  test.setTimeout(120_000)
  let open = 3
  const page = (): string =>
    `<p>${'Orders and more. '.repeat(20)}</p><p>${open} open</p><script>fetch('/poll')</script>`
  const { base } = await serve({ '/': (_, response) => reply(response, page()), '/poll': () => {} })
  const { id, check } = await addMonitor(hand, { url: base })
  await hand.must(['monitor', 'pause', id])
  const gists = [gist(await check()), gist(await check())]
  open++
  expect([...gists, gist(await check())]).toEqual(['baseline', 'unchanged', 'changed!'])
  await hand.must(['monitor', 'remove', id])
})
