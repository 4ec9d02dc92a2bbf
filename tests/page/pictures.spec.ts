import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { look } from './pixels.ts'
import { expect, test } from './visit.ts'

const BARE = '<style>html { scrollbar-width: none } body { margin: 0 }</style>'
const block = (colour: string, more = ''): string =>
  `<div id="${colour}" style="height: 100px; background: ${colour}; ${more}"></div>`

test('each picture shows the click before it, in the format that its name says', async ({ visit, hand, tmp }) => {
  const page = `${BARE}<body style="height: 100vh" onclick="document.body.style.background = colours.shift()">Paint<script>var colours = ['red', 'lime', 'blue']</script>`
  const script = `await setViewport(640, 400)
    for (const name of ['a.png', 'b.JPG', 'c.webp']) { await click([9, 9]); await captureScreenshot(name) }
    return codeOf(captureScreenshot('d.gif'))`
  expect(await visit(page, script)).toBe('invalid_input')
  const pictures = ['a.png', 'b.JPG', 'c.webp'].map((name) => join(tmp, name))
  expect(pictures.map((path) => readFileSync(path, 'hex').slice(0, 4))).toEqual(['8950', 'ffd8', '5249'])
  const seen = []
  for (const path of pictures) seen.push(await look(hand, path, [300, 200]))
  expect(seen).toEqual([
    [640, 400, 'red'],
    [640, 400, 'lime'],
    [640, 400, 'blue'],
  ])
})

test('a picture of a page at rest shows what it has just told its server of', async ({ serve, hand, tmp }) => {
  const told = Promise.withResolvers<void>()
  const { base } = await serve({
    '/': `${BARE}<body style="background: red"><script>
      setTimeout(() => { document.body.style.background = 'lime'; fetch('/done') }, 300)</script>`,
    '/done': (_request, response) => told.resolve(void response.end()),
    '/when-done': (_request, response) => void told.promise.then(() => response.end()),
  })
  const script = `await gotoAndWait('${base}'); await httpGet('${base}/when-done'); await captureScreenshot('told.png')
    await js(\`document.body.style.background = 'blue'\`); await wait(0.1); await captureScreenshot('rested.png')`
  await hand.run(script, { cwd: tmp })
  expect((await look(hand, join(tmp, 'told.png'), [9, 9])).at(-1)).toBe('lime')
  expect((await look(hand, join(tmp, 'rested.png'), [9, 9])).at(-1)).toBe('blue')
})

test('whole pages and elements are captured, and the page stays as it was', async ({ visit, hand, tmp }) => {
  const pages = {
    '/': `${BARE}<div id="pane" style="height: 100px; overflow: auto">${block('red', 'width: 150px; margin-top: 900px')}</div>
      <div style="height: 2600px"></div><iframe src="{OTHER}/frame" style="border: 0; display: block; height: 200px"></iframe>${block('lime')}`,
    '/frame': BARE + block('blue', 'width: 80px; margin-top: 500px'),
  }
  const script = `await waitForLoad(); await setViewport(800, 600); await js('scrollTo(0, 40)')
    await captureScreenshot('page.png', { fullPage: true })
    for (const colour of ['red', 'blue']) await captureScreenshot(colour + '.png', { target: '#' + colour })
    return js('[innerWidth, innerHeight, scrollY, pane.scrollTop]')`
  expect(await visit(pages, script)).toEqual([800, 600, 40, 0])
  expect(await look(hand, join(tmp, 'page.png'), [5, 2895], [795, 2995])).toEqual([800, 3000, 'white', 'lime'])
  expect(await look(hand, join(tmp, 'red.png'), [1, 1], [148, 98])).toEqual([150, 100, 'red', 'red'])
  expect(await look(hand, join(tmp, 'blue.png'), [1, 1], [78, 98])).toEqual([80, 100, 'blue', 'blue'])
})

test('annotating marks each control, and leaves no trace', async ({ visit, hand, tmp }) => {
  const page = `${BARE}<button style="position: absolute; left: 100px; top: 100px; width: 80px; height: 30px">Go</button>`
  const script = `const html = () => js('document.documentElement.outerHTML'); const before = await html()
    await captureScreenshot('marked.png', { annotate: true }); await captureScreenshot('plain.png'); return before === (await html())`
  expect(await visit(page, script)).toBe(true)
  expect((await look(hand, join(tmp, 'marked.png'), [140, 131])).at(-1)).toBe('red')
  expect((await look(hand, join(tmp, 'plain.png'), [140, 131])).at(-1)).toBe('white')
})

test('a PDF has all pages', async ({ visit, tmp }) => {
  await visit(`<p style="break-after: page">One</p><p>二</p>`, `await printPdf('out/page.pdf')`)
  expect(readFileSync(join(tmp, 'out/page.pdf'), 'latin1')).toMatch(/^%PDF[^]*\/Count 2\b/)
})
