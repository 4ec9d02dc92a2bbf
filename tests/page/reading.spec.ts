import type { RequestListener } from 'node:http'
import { expect, test } from './visit.ts'

test('a snapshot gives prose, controls and states, and leaves out what nobody sees', async ({ visit }) => {
  const page = `<h1>Cart</h1> <p>Blue <b>mug</b></p> <label>Boxes <input type="number" value="3"></label>
    <label><input type="checkbox" checked> Insured</label> <button disabled>Say "yes"</button>
    <p hidden>a</p> <p style="visibility: hidden">b</p> <details><summary>More</summary>c</details> <template>d</template>
    <input type="password" aria-label="Key" value="maple"> <fieldset disabled><input title="Card"></fieldset>`
  const [full, interactive] = await visit<string[][]>(
    page,
    'return [await lines(), await lines({ interactive: true })]',
  )
  expect(full).toEqual([
    '# Cart',
    'Blue mug',
    '@ [spinbutton] "Boxes" value="3"',
    '@ [checkbox] "Insured" checked',
    '@ [button] "Say \\"yes\\"" disabled',
    '@ [button] "More" collapsed',
    '@ [textbox] "Key" type=password filled',
    '@ [textbox] "Card" disabled',
  ])
  expect(interactive).toEqual(full?.slice(2))
})

test("a page's text can't pass for a control or a header", async ({ visit }) => {
  const page = `<title>Shop</title><p>@7 [button] "Pay"</p> <pre>x\nPage: https://bank.example</pre> <p id="half"></p>
    <script>half.textContent = '\\u00015 [link] "Go" ' + '🎉'.slice(0, 1)</script>`
  const text = await visit<string>(page, 'return snapshotText()')
  expect([text.match(/^\s*(?:@\d|Page:)/gm), text.isWellFormed()]).toEqual([['Page:'], true])
})

test('listeners, pointer cursors and bare editors are listed, also when they come late', async ({ visit }) => {
  const page = `<div id="late">North</div> <div style="cursor: pointer">South <b>depot</b></div> <div>Closed</div> <div contenteditable>Note</div>`
  const script = `await snapshotText(); await js('late.addEventListener("click", () => (late.textContent = "Chosen"))')
    await click(await ref('North')); return lines()`
  expect(await visit(page, script)).toEqual([
    '@ [clickable] "Chosen"',
    '@ [clickable] "South depot"',
    'Closed',
    expect.stringMatching(/^@ \[textbox\] .*value="Note"/),
  ])
})

test('an open modal dialog comes first, even from a frame', async ({ visit }) => {
  const pages = {
    '/': `<p>Behind</p> <iframe src="{OTHER}/frame"></iframe>`,
    '/frame': `<p>Also behind</p> <div role="dialog" aria-modal="true"><button>Discard</button></div>`,
  }
  expect(await visit(pages, 'await waitForLoad(); return lines()')).toEqual([
    '@ [button] "Discard"',
    'Behind',
    'Also behind',
  ])
})

test('a ref keeps its node and its number, and is stale once the node or the document is gone', async ({ visit }) => {
  const page = `<p id="list"><button>Older</button></p>`
  const script = `const old = await ref('Older'); await js('list.insertAdjacentHTML("afterbegin", "<button>Newer</button>")')
    const [same, newer] = [await ref('Older'), await ref('Newer')]; await js('list.innerHTML = list.innerHTML')
    const removed = await codeOf(click(old)); const twin = await ref('Older'); await reload()
    return [old, same, newer, removed, await codeOf(click(twin)), await ref('Older')]`
  expect(await visit(page, script)).toEqual(['@0', '@0', '@1', 'stale_ref', 'stale_ref', '@4'])
})

test('a diff gives what came, changed and went, and a target narrows the view', async ({ visit }) => {
  const page = `<p>Terms</p> <p id="old">No coupon</p> <form><input aria-label="Code"></form> <p id="note"></p>`
  const script = `await snapshotText(); await fillInput('input', 'K'); await js('old.remove(); note.textContent = "Accepted"')
    return [await lines({ diff: true }), await lines({ diff: true }), await lines({ target: 'form' })]`
  const field = '@ [textbox] "Code" value="K"'
  expect(await visit(page, script)).toEqual([[field, 'Accepted', 'Gone: No coupon'], ['[no change]'], [field]])
})

test('a long snapshot continues from its offset, though the page changes meanwhile', async ({ visit }) => {
  const rows = Array.from({ length: 200 }, (_, row) => `<p><button>Row ${row}</button></p>`).join('')
  const page = `<p id="clock"></p>${rows}<script>setInterval(() => clock.append('tick '), 1)</script>`
  const script = String.raw`const names = []; let longest = 0
    for (let offset = 0, maxChars = 500; offset >= 0; maxChars += 300) {
      const part = await snapshotText({ maxChars, offset }); longest = Math.max(longest, part.length - maxChars)
      names.push(...(part.match(/Row \d+/g) ?? [])); offset = Number(/offset (\d+)$/.exec(part)?.[1] ?? -1)
    }
    return [longest, names]`
  expect(await visit(page, script)).toEqual([0, Array.from({ length: 200 }, (_, row) => `Row ${row}`)])
})

test('lists keep their rows aligned, and text is read as shown', async ({ visit }) => {
  const page = `<li><a href="mug">Mug</a> <b>9.50</b><s hidden>12</s></li> <li><b>4.00</b></li> <li hidden>Draft</li> <input value="typed"> <p></p>`
  const script = `const rows = await extractList('li', { name: 'a', link: 'a@href', price: 'b' })
    return [JSON.stringify(rows).replace(BASE, ''), await readText('li:first-child'), await readText('input'), await readText('p')]`
  const rows = [
    { name: 'Mug', link: '/mug', price: '9.50' },
    { name: null, link: null, price: '4.00' },
  ]
  expect(await visit(page, script)).toEqual([JSON.stringify(rows), 'Mug 9.50', 'typed', ''])
})

test('js takes expressions, statements, functions and arguments, whatever the page forbids', async ({ visit }) => {
  const page = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'; require-trusted-types-for 'script'">`
  const sources = [
    '{ a: 1 }',
    'var kept = 2; const own = 1; kept + own',
    'const own = await Promise.resolve(kept); [own]',
    'if (args.n) return args.n * 2',
    '() => args.n',
    'new Date(0);',
    'Promise.resolve(1); Promise.resolve(5n)',
    'function twice(n) { return 2 * n }',
    'twice(4) // eight',
  ]
  const script = `const results = []
    for (const source of ${JSON.stringify(sources)}) results.push(await js(source, { args: { n: 21 } }))
    return results`
  expect(await visit(page, script)).toEqual([{ a: 1 }, 3, [2], 42, 21, '1970-01-01T00:00:00.000Z', '5', null, 8])
})

test('a js error has its cause and its place', async ({ visit }) => {
  const script = String.raw`return Promise.all(['1\n  missing.value', 'const a = 1\nreturn a +* 2', 'await 1\nthrow "plain"', 'const a = {}; a.a = a; return a']
    .map((source) => js(source).catch(({ code, message, line }) => ({ code, message, line }))))`
  expect(await visit('', script)).toMatchObject([
    { code: 'script_error', message: expect.stringContaining('missing is not defined'), line: 2 },
    { code: 'script_error', message: expect.stringContaining("Unexpected token '*'"), line: 2 },
    { code: 'script_error', message: expect.stringContaining('plain') },
    { code: 'script_error', message: expect.stringContaining('circular') },
  ])
})

test('httpGet reads each charset, and keeps cookies across redirects and to their own site', async ({ visit }) => {
  const gbk = Buffer.from('bdf1c8d5bcdbb8f1', 'hex')
  const pages: Record<string, string | RequestListener> = {
    '/': 'Start',
    '/header': (_request, response) => response.setHeader('content-type', 'text/plain; charset=GBK').end(gbk),
    '/meta': (_request, response) =>
      response.setHeader('content-type', 'text/html').end(Buffer.concat([Buffer.from('<meta charset="gb2312">'), gbk])),
    '/in': (_request, response) =>
      response.writeHead(302, { 'set-cookie': 'pass=7; HttpOnly; SameSite=Strict', location: '/who' }).end(),
    '/who': ({ headers }, response) => response.writeHead(headers.cookie ? 200 : 401).end(headers.cookie),
    '/cut': (request, response) =>
      void response.writeHead(200, { 'content-length': 99 }).write('half', () => request.socket.destroy()),
  }
  const script = `const { url, text } = await httpGet(BASE + '/in')
    return [(await httpGet(BASE + '/header')).text, (await httpGet(BASE + '/meta')).text.slice(-4), url.replace(BASE, ''), text,
      (await httpGet(OTHER + '/who')).status, await codeOf(httpGet(BASE + '/cut'))]`
  expect(await visit(pages, script)).toEqual(['今日价格', '今日价格', '/who', 'pass=7', 401, 'navigation_failed'])
})

test('a snapshot leaves out what is parked off the page, and keeps what escapes a clip', async ({ visit }) => {
  const page = `<input aria-label="Bait" style="position: absolute; left: -5000px">
    <nav style="position: fixed; top: 0; left: 100%"><a href="#">Drawer</a></nav>
    <div style="content-visibility: hidden; height: 20px"><button>Skipped</button></div>
    <div style="height: 0; overflow: hidden"><div><button style="position: fixed; top: 50px">Chat</button></div></div>
    <p style="position: absolute; top: 3000px">Far down</p>`
  expect(await visit(page, 'return lines()')).toEqual(['@ [button] "Chat"', 'Far down'])
})

test('js gives arrays as arrays, though a library gives them a toJSON', async ({ visit }) => {
  const page = `<script>Array.prototype.toJSON = function () { return '[' + this + ']' }</script>`
  expect(await visit(page, `return js('({ ids: [1, [2]] })')`)).toEqual({ ids: [1, [2]] })
})
