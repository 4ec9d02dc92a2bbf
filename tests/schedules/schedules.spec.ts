import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect as impatient, test } from '../support/fixtures.ts'
import { addSchedule, PASSWORD, Portal, RARELY, signIn, stateOf } from './support.ts'

const expect = impatient.configure({ timeout: 20_000 })

const dayIn = (timeZone: string, daysAgo: number): string =>
  new Date(Date.now() - daysAgo * 86_400_000).toLocaleDateString('en-CA', { timeZone })

test('a task runs by itself with dates of its time zone, and saves no file twice', async ({ hand, serve, tmp }) => {
  const ranges: string[] = []
  const { base } = await serve({
    '/': '<p>Start</p>',
    '/invoices': (request, response) => {
      ranges.push(request.url ?? '')
      response.writeHead(200, { 'content-type': 'text/html' }).end('<a href="/file">Invoices</a>')
    },
    '/file': (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=all.csv' }).end('a'),
  })
  const timezone = 'Pacific/Kiritimati'
  const actions = [
    { action: 'gotoAndWait', url: `${base}/invoices?from={{lastSuccess}}&to={{today}}` },
    { action: 'download', target: 'text=Invoices', folder: 'saved' },
  ]
  const id = await addSchedule(hand, { hand: 'browser', input: { url: base, actions }, interval: 1, timezone }, tmp)
  await expect.poll(() => ranges.length, { intervals: [100] }).toBeGreaterThanOrEqual(2)
  await hand.must(['schedule', 'pause', id])
  await expect.poll(() => stateOf(hand, id)).toMatchObject({ activity: 'idle', last: { status: 'completed' } })
  expect(await hand.json(['space', 'list'])).toContainEqual(
    expect.objectContaining({ name: hand.space, status: 'idle' }),
  )
  await hand.must(['schedule', 'remove', id])
  const [yesterday, today] = [dayIn(timezone, 1), dayIn(timezone, 0)]
  expect(ranges.slice(0, 2)).toEqual([`/invoices?from=${yesterday}&to=${today}`, `/invoices?from=${today}&to=${today}`])
  expect(readdirSync(join(tmp, 'saved'))).toEqual(['all.csv'])
  expect(await hand.json(['schedule', 'list'])).not.toContainEqual(expect.objectContaining({ id }))
})

test('a run waits at a sign-in page, calls the person, and goes on once they have signed in', async ({
  hand,
  serve,
}) => {
  const portal = new Portal()
  const { base } = await serve({ ...portal.routes, '/open': '<h1>Open</h1>' })
  const notify = [{ webhook: `${base}/hook` }]
  const scrape = (path: string) => ({
    template: 'scrape_text',
    input: { url: base + path, selectors: ['h1'] },
    ...RARELY,
  })
  const id = await addSchedule(hand, { ...scrape('/'), name: 'Orders', notify })
  const result = hand.cli(['schedule', 'run', id])
  await expect.poll(() => portal.alerts).toMatchObject([{ event: 'signed_out', title: 'Orders: please sign in' }])
  expect(await stateOf(hand, id)).toMatchObject({ activity: 'waiting', waiting: { url: `${base}/login` } })
  // The host has one slot, which is free meanwhile.
  await hand.must(['schedule', 'run', await addSchedule(hand, scrape('/open'))])

  await hand.run(signIn(base))
  const { stdout, stderr } = await result
  expect(stderr).toMatch(/^Waiting .* sign in.*\n$/)
  expect(JSON.parse(stdout)).toEqual({ texts: { h1: ['Orders'] } })
  expect([portal.alerts.length, (await stateOf(hand, id)).last?.status]).toEqual([1, 'completed'])
})

test('an act is not repeated after a sign-in, and a form that was turned away is a failure', async ({
  hand,
  serve,
}) => {
  const portal = new Portal()
  let posts = 0
  const { base } = await serve({
    ...portal.routes,
    '/start':
      '<form method="post" action="/note"><button>Note</button></form><form method="post" action="/"><button>Home</button></form>',
    '/note': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(`${++posts} <a href="/">Orders</a>`),
  })
  const clicking = (...names: string[]) => {
    const actions = [
      ...names.map((name) => ({ action: 'click', target: `text=${name}` })),
      { action: 'readText', target: 'h1', as: 'h' },
    ]
    return addSchedule(hand, { hand: 'browser', input: { url: `${base}/start`, actions }, ...RARELY })
  }
  expect(await hand.cli(['schedule', 'run', await clicking('Home')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('asks to sign in'),
  })

  const id = await clicking('Note', 'Orders')
  const result = hand.json(['schedule', 'run', id])
  await expect.poll(async () => (await stateOf(hand, id)).activity).toBe('waiting')
  const input = { loginUrl: `${base}/login`, credentials: { username: 'ada', password: PASSWORD }, actions: [] }
  await hand.must(['template', 'run', 'auto_login_action'], { input })
  expect([await result, posts]).toMatchObject([{ values: { h: 'Orders' } }, 1])
})

test('a failure is told once, and a run with a failed page is no success', async ({ hand, serve }) => {
  const portal = new Portal()
  const { base } = await serve({ ...portal.routes, '/open': '<h1>Open</h1>' })
  const input = { urls: [`${base}/open`, `${base}/gone`], actions: [{ action: 'readText' }] }
  const id = await addSchedule(hand, {
    template: 'auto_multi_page',
    input,
    ...RARELY,
    notify: [{ webhook: `${base}/hook` }],
  })
  for (const _ of 'ab') expect((await hand.cli(['schedule', 'run', id])).code).toBe(1)
  await expect.poll(async () => (await stateOf(hand, id)).notify).toMatchObject([{ waiting: 0 }])
  const { last, lastSuccess } = await stateOf(hand, id)
  expect([last?.status, lastSuccess]).toEqual(['partial', undefined])
  expect(portal.alerts).toMatchObject([{ event: 'failed', text: expect.stringMatching(/gone.*404/), source: { id } }])
})

test('a wrong password pauses the schedule, and neither it nor a token lies in the home', async ({ hand, serve }) => {
  const portal = new Portal()
  const { base } = await serve(portal.routes)
  const login = (password: string) => ({
    loginUrl: `${base}/login`,
    credentials: { username: 'ada', password },
    actions: [],
  })
  const notify = [{ webhook: `${base}/hook?key=hook-Token-77` }]
  const id = await addSchedule(hand, {
    template: 'auto_login_action',
    input: login('wrong-Pebble-12'),
    interval: 1,
    notify,
  })
  await expect.poll(() => portal.alerts).toMatchObject([{ text: expect.stringContaining('paused') }])
  const shown = await hand.must(['--json', 'schedule', 'show', id])
  expect(JSON.parse(shown)).toMatchObject({ paused: true, input: { credentials: { password: '••••••' } } })
  const files = readdirSync(hand.home).filter((name) => name.startsWith('browser-hand.sqlite'))
  const stored = files.map((name) => readFileSync(join(hand.home, name), 'latin1'))
  expect([shown, ...stored].filter((text) => /wrong-Pebble|hook-Token/.test(text))).toHaveLength(0)

  const masked = await hand.cli(['schedule', 'edit', id], { input: { input: JSON.parse(shown).input } })
  expect(masked.stderr).toContain('the password is masked')
  await hand.must(['schedule', 'edit', id, '--cron', '0 9 * * *'], { input: { input: login(PASSWORD) } })
  await hand.must(['schedule', 'run', id])
  expect(portal.tried).toEqual(['wrong-Pebble-12', PASSWORD])
})

test('after a kill no run is repeated, a wait goes on, and no alert is lost', async ({ startHand, serve }) => {
  const portal = new Portal()
  const hand = await startHand([])
  let [visits, isUp] = [0, false]
  const { base, other } = await serve({
    ...portal.routes,
    '/hangs': () => void visits++,
  })
  const hook = portal.routes['/hook']
  const receiver = await serve({
    '/': (request, response) =>
      isUp && typeof hook === 'function' ? hook(request, response) : response.writeHead(503).end(),
  })
  await hand.must(['channel', 'set', 'ops'], { input: { webhook: receiver.base } })
  const scrape = (url: string) =>
    addSchedule(hand, {
      template: 'scrape_text',
      input: { url, selectors: ['h1'] },
      ...RARELY,
      notify: [{ channel: 'ops' }],
    })
  const [cutOff, waiter] = [await scrape(`${other}/hangs`), await scrape(base)]
  for (const id of [cutOff, waiter]) hand.spawn(['schedule', 'run', id])
  await expect
    .poll(() => hand.json(['channel', 'list']))
    .toMatchObject([{ waiting: 1, error: expect.stringContaining('503') }])
  await expect.poll(() => visits).toBe(1)
  await hand.kill()

  isUp = true
  await hand.start([])
  await expect.poll(() => portal.alerts.map(({ event }) => event)).toEqual(['signed_out', 'failed'])
  expect((await stateOf(hand, cutOff)).last).toMatchObject({
    status: 'failed',
    error: { message: expect.stringContaining('not repeated') },
  })
  await expect.poll(async () => (await stateOf(hand, waiter)).activity).toBe('waiting')
  await hand.run(signIn(base))
  await expect.poll(async () => (await stateOf(hand, waiter)).last?.status).toBe('completed')
  expect(visits).toBe(1)
})

test('bad input is refused with its cause, and saves nothing', async ({ hand }) => {
  const task = { template: 'scrape_text', input: { url: 'http://127.0.0.1/', selectors: ['h1'] } }
  const before = (await hand.json<unknown[]>(['schedule', 'list'])).length
  for (const [input, cause] of [
    [task, 'either interval or cron'],
    [{ ...task, ...RARELY, input: {} }, 'url: it is required'],
    [{ ...task, ...RARELY, notify: [{ webhook: 'ftp://127.0.0.1/' }] }, 'http or https'],
    [{ ...task, ...RARELY, notify: [{ channel: 'none' }] }, 'no channel named none'],
  ] as const)
    expect((await hand.cli(['schedule', 'add'], { input })).stderr).toContain(cause)
  expect(await hand.json(['schedule', 'list'])).toHaveLength(before)
})
