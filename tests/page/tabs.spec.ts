import { expect, test } from './visit.ts'

test('each way to open a tab is reported, and the caller stays in its own', async ({ visit }) => {
  const pages = {
    '/': `<title>Shelf</title> <a id="blank" href="/book?blank" target="_blank">A</a> <a id="plain" href="/book?plain">B</a>
      <button id="open" onclick="window.open('{OTHER}/book?open')">C</button> <form method="post" action="/book?post" target="_blank"><button id="post">D</button></form>`,
    '/book': '<title>Book</title><p>Chapter one</p>',
  }
  const script = `const opened = [await click('#blank'), await click('#plain', { button: 'middle' }), await click('#plain', { modifiers: ['ControlOrMeta'] }),
      await click('#open'), await click('#post')].map(({ newTab }) => newTab)
    const home = (await pageInfo()).title; const texts = []
    for (const { tabId } of opened) { await switchTab(tabId); texts.push(await readText('p')) }
    return [home, opened.map(({ url }) => url.split('?')[1]), [...new Set(texts)], (await listTabs()).map(({ title }) => title)]`
  expect(await visit(pages, script)).toEqual([
    'Shelf',
    ['blank', 'plain', 'plain', 'open', 'post'],
    ['Chapter one'],
    ['Shelf', ...Array(5).fill('Book')],
  ])
})

test('a popup answers its opener and closes under the click, and the caller is back', async ({ visit }) => {
  const pages = {
    '/': `<button onclick="window.open('{OTHER}/grant', 'grant', 'width=400,height=300')">Sign in</button>
      <script>var heard = new Promise((resolve) => (onmessage = (event) => resolve(event.data)))</script>`,
    '/grant': `<button onclick="opener.postMessage('granted', '*'); window.close()">Allow</button>`,
  }
  const script = `await switchTab((await click('button')).newTab.tabId); await click('text=Allow')
    while ((await listTabs()).length > 1) await wait(0.05)
    return js('heard')`
  expect(await visit(pages, script)).toBe('granted')
})

test('a popup that its opener writes can be used', async ({ visit }) => {
  const page = `<button onclick="window.open().document.write('<button onclick=opener.seen=1>Print</button>')">Preview</button>`
  const script = `const home = await currentTab(); await switchTab((await click('button')).newTab.tabId); await click(await ref('Print'))
    await switchTab(home.tabId); return js('seen')`
  expect(await visit(page, script)).toBe(1)
})

test('tabs are reused by address, and a ref is good in its own tab only', async ({ visit }) => {
  const script = `const first = await currentTab(); const button = await ref('Go')
    const second = await openOrReuseTab(BASE + '/?two'); await snapshotText(); const elsewhere = await codeOf(click(button))
    const again = await openOrReuseTab(BASE); await click(button)
    return [button, elsewhere, second.tabId !== first.tabId, again.tabId === first.tabId, await codeOf(switchTab('nope'))]`
  expect(await visit('<button>Go</button>', script)).toEqual(['@0', 'stale_ref', true, true, 'invalid_input'])
})

test('a hung page fails its own commands, harms no other, and comes back with reload', async ({ visit }) => {
  const script = `const calm = await currentTab(); const hung = await newTab(BASE + '/?hung')
    await js('setTimeout(() => { for (;;); })'); await wait(0.2)
    const codes = [await codeOf(click('button', BRIEF)), await codeOf(snapshotText())]
    await switchTab(calm.tabId); await click('button'); const other = await readText('button')
    await switchTab(hung.tabId); await reload(); await click('button')
    return [codes, other, await readText('button'), (await currentTab()).url.split('?')[1]]`
  const page = `<button onclick="textContent += '!'">Go</button>`
  expect(await visit(page, script)).toEqual([['timeout', 'page_crashed'], 'Go!', 'Go!', 'hung'])
})

test('a crashed page says so at once, and comes back with reload', async ({ visit, backing }) => {
  test.skip(backing === 'own', "The person's tabs may share the process.")
  const script = `const old = await ref('Go'); const codes = [await codeOf(cdp('Page.crash')), await codeOf(js('1'))]
    await reload(); await click(await ref('Go')); return [codes, await readText('button'), await codeOf(click(old))]`
  const page = `<button onclick="textContent += '!'">Go</button>`
  expect(await visit(page, script)).toEqual([['page_crashed', 'page_crashed'], 'Go!', 'stale_ref'])
})

test("an endless loop of a caller's is ended, and the page lives on", async ({ visit }) => {
  expect(
    await visit('<p>Fine', `return [await codeOf(js('for (;;);', { timeout: 0.5 })), await readText('p')]`),
  ).toEqual(['timeout', 'Fine'])
})

test('tabs that close the moment they have loaded leave the app whole @slow', async ({ visit }) => {
  const script = `for (let round = 0; round < 40; round++) { await newTab(BASE); await closeTab() }
    return [(await listTabs()).length, await readText()]`
  expect(await visit('<title>Plain</title>Still here', script)).toEqual([1, 'Still here'])
})

test('addresses that are opened side by side get a tab each', async ({ hand, serve }) => {
  const { base } = await serve({ '/a': '<title>A</title>', '/b': '<title>B</title>', '/c': '<title>C</title>' })
  const titles = await hand.run(`await Promise.all(['a', 'b', 'c'].map((name) => openOrReuseTab('${base}/' + name)))
    return (await listTabs()).map(({ title }) => title)`)
  expect(titles).toEqual(['A', 'B', 'C'])
})
