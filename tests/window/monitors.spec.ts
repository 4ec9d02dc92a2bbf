import { readFileSync, writeFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import type { MonitorDetail } from '../../src/shared/monitor-checks.ts'
import type { Desk } from './desk.ts'
import { expect, test } from './fixtures.ts'
import { System } from './system.ts'
import { checkNow, command, start, stored, watchPart } from './watching.ts'

const page =
  (html: (query: URLSearchParams) => string): RequestListener =>
  (request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      .end(`<!doctype html>${html(new URL(request.url ?? '', 'http://localhost').searchParams)}`)

const panel = (desk: Desk): Locator => desk.window.getByRole('main')
const openList = (desk: Desk): Promise<void> =>
  desk.window
    .getByRole('navigation')
    .getByRole('button', { name: /^Monitors/ })
    .click()

async function choose(desk: Desk, name: string, item: string): Promise<void> {
  await desk.button(`Actions for ${name}`, panel(desk)).click()
  await desk.window.getByRole('menuitem', { name: item }).click()
}

test.afterEach(async ({ desk }) => {
  for (const { id } of await command<MonitorDetail[]>(desk, 'listMonitors'))
    await command(desk, 'removeMonitor', { id })
})

test('three clicks watch a table over its pages, and the history shows each changed cell @slow', async ({
  desk,
  serve,
  tmp,
}) => {
  let orders = [
    ['A-1', 'Open'],
    ['A-2', 'Open'],
    ['A-3', 'Open'],
    ['A-4', 'Open'],
  ]
  let loads = 0
  const table = page((query) => {
    const from = query.has('more') ? 2 : 0
    const rows = orders
      .slice(from, from + 2)
      .map(([id, state], index) => `<tr><td>${from + index + 1}<td>${id}<td>${state}<td>${++loads} min ago`)
    return `<title>Orders</title><table><tr><th>#<th>Order<th>State<th>Seen${rows.join('')}</table>${from ? '' : '<a href="?more">下一页</a>'}`
  })
  const { base } = await serve({ '/': table })
  await desk.makeSpace('Shop', base)
  await watchPart(desk, 'td:nth-child(3)')
  await start(desk, 'Every 5 minutes')
  expect(await stored(desk)).toMatchObject({
    name: 'Orders',
    space: 'Shop',
    input: { interval: 300, list: { key: 'Order' } },
  })

  orders = [
    ['A-5', 'Open'],
    ['A-1', 'Open'],
    ['A-3', '<b>Paid</b> &lt;i&gt;'],
    ['A-4', 'Open'],
  ]
  await checkNow(desk)
  const group = (name: string): Locator => desk.window.getByRole('region', { name }).getByRole('listitem')
  await expect(group('1 added')).toHaveText([/^A-5/])
  await expect(group('1 removed')).toHaveText([/^A-2/])
  await expect(group('1 changed').locator('del, ins')).toHaveText(['Open', 'Paid <i>'])

  const path = join(tmp, 'history.csv')
  await desk.willChoose(path)
  await choose(desk, 'Orders', 'Export history as CSV')
  await expect(desk.window.getByText('Saved 2 rows')).toBeVisible()
  expect(readFileSync(path, 'utf8')).toContain('A-5')
})

test('a price alerts below a number, with a chart, and is picked again when it has moved', async ({ desk, serve }) => {
  let price = '<b class="price">1.299,00 €</b>'
  const { base } = await serve({ '/': page(() => `<html lang="de"><title>Kaffee</title><h1>Kaffee</h1>${price}`) })
  await desk.makeSpace('Prices', base)
  await watchPart(desk, '.price')
  await expect(desk.window.getByText('Read as 1,299')).toBeVisible()
  await desk.button('Alert below').click()
  await desk.field('Number').fill('cheap')
  await desk.button('Every hour').click()
  await expect(desk.window.getByRole('alert')).toHaveText('Give a number.')
  await desk.field('Number').fill('1,200')
  await start(desk)
  expect((await stored(desk)).input).toMatchObject({
    selector: '.price',
    checkCondition: { type: 'below', value: 1200 },
  })

  price = '<b class="price">1.199,50 €</b>'
  await checkNow(desk)
  await expect(desk.window.getByText('Alerted: It falls below 1,200')).toBeVisible()
  const chart = desk.window.getByRole('figure')
  await expect(chart).toContainText('Low 1,199.5 · High 1,299')
  await expect(chart.locator('canvas')).toBeVisible()

  price = '<b class="price">Bald</b> <i class="offer">999 €</i>'
  await checkNow(desk)
  await desk.button('Pick the part again').click()
  await desk.pointAt('.offer')
  await desk.button('Save').click()
  await expect
    .poll(() => stored(desk))
    .toMatchObject({ value: 999, input: { selector: '.offer', checkCondition: { value: 1200 } } })
})

test('a clock is ignored, and a notification opens its own change and marks it read', async ({ desk, serve }) => {
  let hours = 'nine'
  let visits = 0
  let delay = Promise.resolve()
  const notice = page(() => `<title>Hours</title><p>Open from ${hours} daily.</p><p id="visits">${++visits}</p>`)
  const { base } = await serve({ '/': (...exchange) => void delay.then(() => notice(...exchange)) })
  const system = await System.watch(desk.app)
  await desk.makeSpace('Notices', base)
  await desk.button('Watch this').click()
  const { promise, resolve: answer } = Promise.withResolvers<void>()
  delay = promise
  await desk.button('Watch the whole page').click()
  // Nothing is ignored before the person has seen it.
  await desk.button('Every hour').click()
  answer()
  await expect(
    desk.window.getByRole('group', { name: 'Ignore what changes by itself?' }).getByRole('checkbox'),
  ).toBeChecked()
  expect(await command(desk, 'listMonitors')).toEqual([])
  await start(desk)
  const { id } = await stored(desk)
  await openList(desk)
  expect(await command(desk, 'checkMonitor', { id })).toMatchObject({ status: 'unchanged' })

  hours = 'eight'
  await command(desk, 'checkMonitor', { id })
  await expect(panel(desk).getByRole('listitem', { name: 'Hours' })).toContainText('1 unread alert')
  await expect.poll(() => system.notices()).toHaveLength(1)
  await system.clickNotice()
  await expect(panel(desk).locator('del, ins')).toHaveText(['nine', 'eight'])
  await expect.poll(() => stored(desk)).toMatchObject({ unread: 0 })

  hours = 'ten'
  await checkNow(desk)
  await expect(desk.button(/^Changed/)).toHaveCount(2)
  await expect(panel(desk).locator('del, ins')).toHaveText(['nine', 'eight'])
  await desk
    .button(/^Changed/)
    .first()
    .click()
  await expect(panel(desk).locator('del, ins')).toHaveText(['eight', 'ten'])
})

test('a drawing is compared by its picture, and a lapsed login leads to the sign-in page', async ({ desk, serve }) => {
  const site = { colour: 'navy', isSignedIn: true }
  const drawing = page(
    () =>
      `<title>Plan</title><h1>Plan</h1><svg width="80" height="80"><rect width="80" height="40" fill="${site.colour}"/></svg>`,
  )
  const { base } = await serve({
    '/': (request, response) =>
      site.isSignedIn ? drawing(request, response) : response.writeHead(302, { location: '/login' }).end(),
    '/login': '<form><input name="user"><input type="password"><button>Sign in</button></form>',
  })
  await desk.makeSpace('Plans', base)
  await watchPart(desk, 'rect')
  await start(desk)
  site.colour = 'gold'
  await checkNow(desk)
  await expect(desk.window.getByText('50% differs')).toBeVisible()
  await expect(desk.window.getByRole('img', { name: 'Difference' })).toHaveJSProperty('naturalWidth', 80)

  site.isSignedIn = false
  await checkNow(desk)
  await desk.makeSpace('Other')
  await openList(desk)
  await desk.button('Sign in').click()
  await expect(desk.pane('Plans')).toBeVisible()
  await desk.expectViews([`${base}/login`])
})

test('the editor keeps every setting that it does not change', async ({ desk, serve }) => {
  const { base } = await serve({ '/': '<h1>Stock</h1>' })
  await desk.makeSpace('Stock')
  const input = {
    url: `${base}/`,
    name: 'Stock',
    selector: 'main',
    steps: [{ action: 'fillInput', target: '#q', text: 'mug', timeout: 5 }],
    list: {
      itemSelector: 'li',
      fieldMappings: { shop: 'b', item: 'i', left: 'u' },
      key: ['shop', 'item'],
      where: [{ type: 'missing', field: 'shop', text: 'North' }],
      pagination: { urlTemplate: `${base}/?p={page}`, maxPages: 7 },
    },
    checkCondition: { type: 'below', field: 'left', value: -0.125 },
    ignore: ['.ad'],
    ignoreText: ['\\d+ viewing'],
    locale: 'de',
    cron: '30 9 * * 1-5',
    timezone: 'Asia/Shanghai',
    keepAlive: { interval: 100, url: `${base}/ping` },
    notify: [{ webhook: `${base}/hook` }],
  }
  const { id } = await command<MonitorDetail>(desk, 'addMonitor', input)
  await command(desk, 'pauseMonitor', { id })
  await command(desk, 'setSecret', { name: 'STOCK', value: 'a long password', sites: [base], plain: true })
  const credentials = { username: 'ada', password: { secret: 'STOCK' } }
  const login = { template: 'auto_login_action', input: { loginUrl: input.url, credentials } }
  const before = await stored(desk)
  await openList(desk)
  await choose(desk, 'Stock', 'Edit')
  await desk.button(/^Name and address/).click()
  await desk.field('Name').fill('Low stock')
  await desk.button(/^Staying signed in/).click()
  await desk.window.getByLabel('Sign in again').check()
  await desk.field('User name').fill('ada')
  await desk.field('Password').fill('typed')
  await expect(desk.window.getByRole('alert')).toContainText('only as a secret')
  await desk.window.getByRole('button', { description: 'Password' }).click()
  await desk.window.getByRole('menuitem', { name: 'STOCK' }).click()
  await desk.button('Save').click()
  await expect(desk.window.getByRole('heading', { name: 'Low stock' })).toBeVisible()
  expect((await stored(desk)).input).toEqual({ ...before.input, name: 'Low stock', login })
  await command(desk, 'removeSecret', { name: 'STOCK' })
})

test('imported monitors are searched, paused and removed', async ({ desk, serve, tmp }) => {
  const { base } = await serve({})
  await desk.makeSpace('Many')
  await openList(desk)
  await desk.button('Import addresses').last().click()
  await desk.field('Addresses').fill(`${base}/a\nno address`)
  await desk.button('Import').click()
  await expect(desk.window.getByRole('alert')).toContainText('line 2')
  await desk.field('Addresses').fill(`${base}/0`)
  await desk.button('Import').click()
  await expect(desk.window.getByText('Added 1 monitor.')).toBeVisible()

  const path = join(tmp, 'pages.csv')
  writeFileSync(
    path,
    `name,url\n${Array.from({ length: 60 }, (_, number) => `Page ${number},${base}/${number}`).join('\n')}`,
  )
  await desk.willChoose(path)
  await desk.button('Import addresses').first().click()
  await desk.button(/^Or choose/).click()
  await desk.button('Import').click()
  await expect(desk.window.getByText('Added 59 monitors. 1 address was watched already.')).toBeVisible()
  const rows = panel(desk).getByRole('listitem')
  await expect(rows.first()).toContainText('Page 59')
  expect(await rows.count()).toBeLessThan(30)

  await desk.window.getByRole('searchbox').fill('page 17')
  await choose(desk, 'Page 17', 'Pause')
  await expect(panel(desk).getByRole('listitem', { name: 'Page 17' })).toContainText('Paused')
  await choose(desk, 'Page 17', 'Remove')
  await desk.button('Cancel').click()
  expect(await command(desk, 'showMonitor', { id: 'Page 17' })).toMatchObject({ paused: true })
  await choose(desk, 'Page 17', 'Remove')
  await desk.button('Remove').click()
  await expect(panel(desk).getByRole('listitem', { name: 'Page 17' })).toBeHidden()
  expect(await command(desk, 'listMonitors')).toHaveLength(59)
})
