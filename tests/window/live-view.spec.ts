import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { View } from 'electron'
import { expect, test } from './fixtures.ts'

const PAGES = {
  '/a': '<title>First</title><a href="/b">On</a> <a id="out" href="/b" target="_blank">Out</a> <p>mug, mug and mug',
  '/b': '<title>Second</title><button>Go</button><input>',
}

test('tabs, history, find and zoom work as in a browser', async ({ desk, serve }) => {
  const { base } = await serve(PAGES)
  await desk.makeSpace('Browse', `${base.replace('http://', '')}/a`)
  await desk.click('a')
  await expect(desk.field('Address bar')).toHaveValue(`${base}/b`)
  await desk.button('Back').click()
  await desk.expectViews([`${base}/a`])
  await desk.shortcut('forward')
  await desk.expectViews([`${base}/b`])
  await desk.shortcut('back')

  await desk.click('#out')
  await expect(desk.window.getByRole('tab', { selected: true })).toHaveText('Second')
  await desk.shortcut('nextTab')
  await desk.expectViews([`${base}/a`])
  await desk.shortcut('newTab')
  await expect(desk.field('Address bar')).toBeFocused()
  await expect(desk.window.getByRole('tab')).toHaveText(['First', 'Second', 'New tab'])
  await desk.shortcut('closeTab')
  await desk.expectViews([`${base}/a`])

  await desk.shortcut('find')
  await desk.field('Find in page').fill('mug')
  await expect(desk.window.getByRole('search')).toContainText('1/3')
  await desk.field('Find in page').press('Enter')
  await expect(desk.window.getByRole('search')).toContainText('2/3')

  const ratio = await desk.inPage<number>('devicePixelRatio')
  await desk.shortcut('zoomIn')
  await desk.expectPage(`(devicePixelRatio / ${ratio}).toFixed(1)`, '1.1')
  await desk.button('110%').click()
  await desk.expectPage('devicePixelRatio', ratio)
})

test('a wrong address and a page that fails are explained, and can be tried again', async ({ desk, serve }) => {
  let isUp = false
  const { base } = await serve({
    '/': ({ socket }, response) => (isUp ? response.end('Back again') : socket.destroy()),
  })
  await desk.makeSpace('Down')
  await desk.enterAddress('two words')
  await expect(desk.pane('Down').getByRole('alert')).toHaveText('Not a web address')
  await desk.enterAddress(base)
  await expect(desk.pane('Down').getByRole('alert')).toContainText('The page could not be opened')
  isUp = true
  await desk.button('Try again', desk.pane('Down')).click()
  await desk.expectPage('document.body.innerText', 'Back again')
})

test("a page's dialogs are answered in the window", async ({ desk, serve }) => {
  const { base } = await serve({
    '/': `<button onclick="alert('<i>Hi</i>'); document.title = [confirm('Sure?'), prompt('Name?', 'Ada')]">Ask</button>`,
  })
  await desk.makeSpace('Dialogs', base)
  await desk.click('button')
  const question = desk.window.getByRole('alertdialog')
  await expect(question).toContainText('<i>Hi</i>')
  await desk.expectViews([])
  await desk.button('OK').click()
  await expect(question).toContainText('Sure?')
  await desk.button('Cancel').click()
  await expect(desk.field('Your answer')).toHaveValue('Ada')
  await desk.field('Your answer').fill('李雷')
  await desk.field('Your answer').press('Enter')
  await desk.expectPage('document.title', 'false,李雷')
})

test('the page follows the divider, gives way to our dialogs, and shares the view with a second Space', async ({
  desk,
  serve,
}) => {
  const { base } = await serve(PAGES)
  await desk.makeSpace('Right', `${base}/b`)
  await desk.makeSpace('Left', `${base}/a`)
  const width = await desk.inPage<number>('innerWidth')
  const divider = desk.window.getByRole('separator', { name: 'Width of the panel' })
  const { x = 0 } = (await divider.boundingBox()) ?? {}
  await desk.window.mouse.move(x, 300)
  await desk.window.mouse.down()
  await desk.window.mouse.move(x - 50, 300)
  await desk.window.mouse.up()
  await desk.expectPage('innerWidth', width + 50)
  await divider.dblclick()

  await desk.shortcut('settings')
  await desk.expectViews([])
  await expect(desk.window.getByAltText('The page, paused')).toBeVisible()
  await desk.window.keyboard.press('Escape')
  await desk.expectViews([`${base}/a`])

  await desk.chooseForSpace('Right', 'Show side by side')
  await desk.expectViews([`${base}/a`, `${base}/b`])
  // The first view hears of its new size a frame after the second is there.
  await expect(async () => {
    const [left, right] = await desk.views()
    expect(right?.bounds.x).toBeGreaterThan((left?.bounds.x ?? 0) + (left?.bounds.width ?? Infinity))
  }).toPass()
  await desk.button('Close this side', desk.pane('Left')).click()
  await desk.expectViews([`${base}/b`])
})

test('background work takes neither the view nor the focus, and looking does not move it', async ({ desk, serve }) => {
  const { base } = await serve(PAGES)
  await desk.makeSpace('Mine', `${base}/a`)
  await Promise.all([desk.hand.run('await listTabs()', { space: 'Mine' }), desk.answer('Always allow')])
  await desk.field('Address bar').fill('half typed')
  const work = `await gotoAndWait('${base}/a'); await click('#out'); await newTab('${base}/b'); await fillInput('input', 'x'); await pressKey('Control+W')`
  await desk.hand.run(work, { space: 'Mine' })
  await desk.hand.run(work, { space: 'Other' })
  await desk.hand.json(['template', 'run', 'scrape_text'], {
    space: 'Mine',
    input: { url: `${base}/b`, selectors: ['button'] },
  })

  await expect(desk.window.getByRole('tab')).toHaveText(['First', 'First', 'Second', 'Second'])
  await expect(desk.window.getByRole('tab').first()).toHaveAttribute('aria-selected', 'true')
  await desk.expectViews([`${base}/a`])
  await expect(desk.field('Address bar')).toBeFocused()
  await expect(desk.field('Address bar')).toHaveValue('half typed')

  await desk.window.getByRole('tab').nth(1).click()
  expect(await desk.hand.run(`return readText('input')`, { space: 'Mine' })).toBe('x')
})

test('it says who is at work, and marks the element being acted on', async ({ desk, serve }) => {
  const { base } = await serve({
    '/': '<button style="position: fixed; left: 100px; top: 50px; width: 80px; height: 30px">Go</button>',
  })
  const script = desk.hand.spawn(['run', '-'], {
    space: 'Busy',
    stdin: `await gotoAndWait('${base}'); for (;;) { await click('button'); await wait(0.1) }`,
  })
  await expect(desk.spaceRow('Busy')).toContainText('Script at work')
  await desk.spaceRow('Busy').getByRole('button').first().click()
  await expect(desk.pane('Busy')).toContainText('A script is working in this tab')
  await desk.expectViews([`${base}/`])
  const [{ bounds } = { bounds: { x: 0, y: 0 } }] = await desk.views()
  const window = await desk.app.browserWindow(desk.window)
  const places = () => window.evaluate(({ contentView }) => contentView.children.map((view: View) => view.getBounds()))
  await expect.poll(places).toContainEqual({ x: bounds.x + 96, y: bounds.y + 46, width: 88, height: 38 })
  script.kill()
  await expect(desk.pane('Busy')).toContainText('Nobody else is working in this tab')
})

test('downloads go to the Downloads folder, and the context menu opens a link', async ({ desk, serve, tmp }) => {
  const { base } = await serve({
    ...PAGES,
    '/': '<a id="file" href="/file">File</a> <a id="link" href="/b">Link</a>',
    '/file': (_request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('1,2'),
  })
  await desk.app.evaluate(({ app }, folder) => app.setPath('downloads', folder), tmp)
  await desk.makeSpace('Files', base)
  await desk.click('#file')
  await desk.button('Downloads').click()
  await expect(desk.window.getByRole('menuitem')).toContainText(/a\.csv.*Show in folder/)
  expect(readFileSync(join(tmp, 'a.csv'), 'utf8')).toBe('1,2')
  await desk.window.keyboard.press('Escape')

  // The system draws this menu, so the test chooses from it as it is about to open.
  await desk.app.evaluate(({ Menu }) => {
    Menu.prototype.popup = function () {
      this.items.find(({ label }) => label === 'Open Link in New Tab')?.click()
    }
  })
  await desk.click('#link', 'right')
  await desk.expectViews([`${base}/b`])
})

test('a web page has no way to the main process, and the window can ask only what the contract allows', async ({
  desk,
  serve,
}) => {
  const { base } = await serve(PAGES)
  await desk.makeSpace('Guard', `${base}/a`)
  expect(await desk.inPage('[typeof hand, typeof require, typeof process]')).toEqual([
    'undefined',
    'undefined',
    'undefined',
  ])
  const ask = (name: string, input: unknown) =>
    desk.window.evaluate(`hand.request(...${JSON.stringify([name, input])})`)
  const refused = { error: { code: 'invalid_input' } }
  expect(await ask('constructor', {})).toMatchObject(refused)
  expect(await ask('browse', { pane: 1, command: 'js', input: { source: '1' } })).toMatchObject(refused)
  expect(await ask('readScreenshot', { path: join(desk.hand.home, 'settings.json') })).toMatchObject(refused)
})
