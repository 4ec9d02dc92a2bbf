import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test as base } from '../window/fixtures.ts'
import { System } from '../window/system.ts'
import { LinuxDesktop } from './desktop.ts'

const RED = /^E5484D/
const AMBER = /^FFB224/

const test = base.extend<{ hasTray: boolean; desktop: LinuxDesktop }>({
  hasTray: [true, { option: true }],
  async desktop({ tmp, hasTray }, provide) {
    const desktop = await LinuxDesktop.start(tmp, { hasTray })
    await provide(desktop)
    desktop.stop()
  },
})

function priceTag() {
  const tag = { price: '10.00', loads: 0 }
  const routes = {
    '/': (_request: unknown, response: { end(text: string): void }) => {
      tag.loads++
      response.end(`<!doctype html><h1>Blue mug</h1><p id="price">${tag.price}</p>`)
    },
  }
  return { tag, routes }
}

test('with the window closed, the tray checks a monitor, shows its change, pauses all and quits', async ({
  desktop,
  openDesk,
  serve,
}) => {
  const { tag, routes } = priceTag()
  const { base: url } = await serve(routes)
  const desk = await openDesk('en', desktop.env)
  const system = await System.watchTray(desk.app)
  const choose = (...path: string[]) => desktop.chooseInTray(system, ...path)
  const input = { url, name: 'Mugs & cups_1', selector: '#price', interval: 3600 }
  const { id } = await desk.hand.json<{ id: string }>(['monitor', 'add'], { input })
  await desk.hand.must(['monitor', 'check', id])
  await expect.poll(() => system.tray()).toContain('Mugs && cups_1 — no change')

  await choose('Open')
  await desktop.closeWindow()
  await expect.poll(() => desktop.windowState()).toBe('gone')
  await expect.poll(() => desktop.notifications()).toBe(1)
  await desktop.run('dunstctl', 'close-all')

  tag.price = '8.50'
  await choose('Mugs', 'Check Now')
  await expect.poll(() => desktop.trayDot()).toMatch(RED)
  await desktop.clickNotification()
  await expect.poll(() => desktop.windowState()).toBe('shown')
  await expect(desk.window.getByRole('main')).toContainText('8.50')
  await expect.poll(() => desktop.trayDot()).not.toMatch(RED)

  await choose('Pause All')
  await expect
    .poll(async () => (await desk.hand.json<{ nextAt?: string }[]>(['monitor', 'list']))[0]?.nextAt)
    .toBeUndefined()

  await desktop.closeWindow()
  await expect.poll(() => desktop.windowState()).toBe('gone')
  await desktop.clickTray('left')
  await expect.poll(() => desktop.windowState()).toBe('shown')
  await Promise.all([once(desk.app.process(), 'exit'), choose('Quit')])
})

test('a request leaves the focus alone, and is answered in the tray', async ({ desktop, openDesk, serve }) => {
  const { tag, routes } = priceTag()
  const { base: url } = await serve(routes)
  const desk = await openDesk('en', desktop.env)
  const system = await System.watchTray(desk.app)
  await desk.makeSpace('Bank')
  desktop.launch('xev', '-name', 'Other work')
  await desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', 'Other work', 'windowactivate', '--sync')

  const opening = desk.hand.cli(['open', url], { space: 'Bank' })
  await expect.poll(() => desktop.trayDot()).toMatch(AMBER)
  await expect.poll(() => desktop.notifications()).toBe(1)
  expect(await desktop.run('xdotool', 'getactivewindow', 'getwindowname')).toBe('Other work')
  expect(tag.loads).toBe(0)

  // The window's buttons wake no sooner than the tray's.
  await desk.review()
  await expect(desk.button('Deny')).toBeEnabled()
  await desktop.chooseInTray(system, 'The terminal', 'Allow once')
  expect((await opening).code).toBe(0)
  expect(tag.loads).toBe(1)
  await expect.poll(() => desktop.notifications()).toBe(0)
  await expect.poll(() => desktop.trayDot()).not.toMatch(AMBER)
})

test.describe('without a tray', () => {
  test.use({ hasTray: false })

  test('the window stays in the task bar, after a start at login too', async ({ desktop, openDesk, serve, tmp }) => {
    const { tag, routes } = priceTag()
    const { base: url } = await serve(routes)
    const desk = await openDesk('en', desktop.env)
    await desk.openSettings()
    await desk.window.getByRole('switch', { name: 'Start when I log in' }).click()
    await desk.hand.must(['monitor', 'add'], { input: { url, interval: 5 } })
    await desktop.closeWindow()
    await expect.poll(() => desktop.windowState()).toBe('minimized')
    const { loads } = tag
    await expect.poll(() => tag.loads).toBeGreaterThan(loads)
    await desk.hand.must(['start'], { env: desktop.env })
    await expect.poll(() => desktop.windowState()).toBe('shown')
    await desk.quit()

    const [entry = ''] = readdirSync(join(tmp, 'autostart'))
    desktop.launch('gio', 'launch', join(tmp, 'autostart', entry))
    try {
      await expect.poll(() => desktop.windowState()).toBe('minimized')
      const before = tag.loads
      await expect.poll(() => tag.loads).toBeGreaterThan(before)
    } finally {
      await desk.hand.stop()
    }
  })
})

test("a real click or key makes a Space the person's, in a frame of another site too", async ({
  desktop,
  openDesk,
  serve,
}) => {
  const { base: url } = await serve({
    '/': '<iframe src="{OTHER}/card" style="position: fixed; inset: 0; width: 100%; height: 100%"></iframe>',
    '/card': '<textarea style="width: 100%; height: 100vh"></textarea>',
  })
  const desk = await openDesk('en', desktop.env)
  const window = await desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', '^Browser Hand$')
  await desktop.run('xdotool', 'mousemove', '--window', window, '900', '400')
  const inputs = { Clicked: ['click', '1'], Typed: ['key', 'a'] }
  for (const [space, input] of Object.entries(inputs)) {
    await desk.hand.must(['open', url], { space })
    await desk.spaceRow(space).click()
    await expect(desk.pane(space)).toBeVisible()
    await desk.hand.run(`await click([200, 200]); await typeText('b'); await pressKey('c')`, { space })
    await desk.field('Address bar').press('Escape')
    await expect(desk.spaceRow(space)).toContainText('Terminal')
    await desktop.run('xdotool', ...input)
    await expect(desk.spaceRow(space)).toContainText('Yours')
  }
})

test("the frame around a caller's target gives way to the person's pointer", async ({ openDesk, desktop, serve }) => {
  const { base } = await serve({
    '/': '<button style="position: fixed; inset: 0; width: 100%; height: 100%">Go</button>',
  })
  const desk = await openDesk('en', desktop.env)
  const window = await desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', '^Browser Hand$')
  const own = await desk.app.browserWindow(desk.window)
  const layers = () => own.evaluate(({ contentView }) => contentView.children.length)
  await desktop.run('xdotool', 'mousemove', '--window', window, '10', '400')
  await desk.hand.must(['open', base], { space: 'Busy' })
  await desk.spaceRow('Busy').click()
  await desk.expectViews([`${base}/`])
  const unmarked = await layers()
  const script = desk.hand.spawn(['run', '-'], {
    space: 'Busy',
    stdin: `for (;;) await click('button').then(() => wait(0.1))`,
  })
  await expect.poll(layers).toBe(unmarked + 1)

  await desktop.run('xdotool', 'mousemove', '--window', window, '900', '400')
  await expect.poll(layers).toBe(unmarked)
  await desktop.run('xdotool', 'click', '1')
  await expect(desk.spaceRow('Busy')).toContainText('Yours')
  script.kill()
})
