import { existsSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { expect, test } from '../support/fixtures.ts'
import { failureOf, filesHolding, historyOf, PASSWORD, portal, reply, runTemplate } from './support.ts'

const reading = (url: string) => ({ url, selectors: ['h1'] })

test("a run is recorded with its log and picture, and leaves the caller's tab alone", async ({ hand, serve }) => {
  const { base } = await serve({ '/': '<h1>Home</h1>', '/mine': '<h1>Mine</h1>' })
  await hand.must(['open', `${base}/mine`])
  await runTemplate(hand, 'scrape_text', reading(base))
  expect(await hand.json(['tab', 'list'])).toMatchObject([{ url: `${base}/mine` }])
  const run = historyOf(hand).at(-1)
  expect(run).toMatchObject({ name: 'scrape_text', status: 'completed', percent: 100, input: reading(base) })
  expect(run?.log.map(({ message }) => message)).toEqual([`Opened ${base}/`, 'Read h1'])
  expect(run?.pictures.map((path) => existsSync(path))).toEqual([true])
})

test('three runs work at once, a fourth waits, and one whose caller leaves is cancelled', async ({ hand, serve }) => {
  const held: ServerResponse[] = []
  const { base } = await serve({ '/': (_request, response) => void held.push(response) })
  const start = (name: number) => hand.spawn(['template', 'run', 'scrape_text'], { input: reading(`${base}/?${name}`) })
  const statuses = () =>
    historyOf(hand)
      .filter(({ spaceName }) => spaceName === hand.space)
      .map(({ status }) => status)
  const first = start(1)
  await expect.poll(() => held.length).toBe(1)
  for (const name of [2, 3, 4]) start(name)
  await expect.poll(statuses).toEqual(['running', 'running', 'running', 'pending'])
  first.kill()
  await expect.poll(() => held.length).toBe(4)
  for (const response of held) reply(response, '<h1>Done</h1>')
  await expect.poll(statuses).toEqual(['cancelled', 'completed', 'completed', 'completed'])
})

test('a run whose Space is deleted fails, and makes no new one', async ({ hand, serve }) => {
  let asked = 0
  const { base } = await serve({ '/': () => void asked++ })
  const urls = Array.from({ length: 12 }, (_, index) => `${base}/?${index}`)
  const input = { urls, actions: [{ action: 'readText', as: 'text' }] }
  const running = hand.cli(['template', 'run', 'auto_multi_page'], { input })
  await expect.poll(() => asked).toBe(6)
  await hand.must(['space', 'complete'])
  expect((await running).code).toBe(1)
  expect(await hand.must(['space', 'list'])).not.toContain(hand.space)
})

test('no password and no script reaches the disk, and a run that a crash cut off is failed', async ({
  startHand,
  serve,
}) => {
  const hand = await startHand()
  const [typed, scripted] = ['quince-Barrel-58', 'walnut-Kettle-26']
  const { base } = await serve({
    ...portal(),
    '/form': '<form><input id="a" name="a" type="password"><button>Go</button></form>',
    '/hang': () => {},
  })
  const login = { loginUrl: `${base}/login`, credentials: { username: 'ada', password: PASSWORD } }
  const echo = { action: 'js', source: 'throw new Error({{password}})' }
  expect(await failureOf(hand, 'auto_login_action', { ...login, actions: [echo] })).toMatch(/script_error.*••••••/s)
  await runTemplate(hand, 'basic_fill_form', {
    url: `${base}/form`,
    fields: [{ target: '#a', value: typed }],
    submit: 'button',
  })
  await hand.must(['run', '-'], { stdin: `cliLog(input, '${scripted}')`, input: { scripted } })
  const actions = [{ action: 'fillInput', target: '#a', text: typed }]
  hand.spawn(['template', 'run', 'auto_multi_page'], { input: { urls: [`${base}/hang`], actions } })
  await expect.poll(() => historyOf(hand)).toHaveLength(4)
  await hand.kill()
  expect([PASSWORD, typed, scripted].flatMap((secret) => filesHolding(hand.home, secret))).toEqual([])

  await hand.start()
  expect(historyOf(hand).map(({ status }) => status)).toEqual(['failed', 'completed', 'completed', 'failed'])
  expect(historyOf(hand).at(-1)?.error?.message).toContain('ended while this run was under way')
})

test('a password that its field refuses is masked all the same', async ({ hand, serve }) => {
  const { base } = await serve({ '/': '<input type="password" maxlength="8">' })
  const script = `await gotoAndWait('${base}')
    await fillInput('input', 'damson-Ladder-41').catch(({ code }) => log('info', code + ' damson-Ladder-41'))`
  await hand.run(script)
  const [last] = await hand.json<{ id: string }[]>(['runs', 'list'])
  expect(await hand.must(['runs', 'show', String(last?.id)])).toContain('not_actionable ••••••')
})

test("a password that a script's form puts in an address stays off the disk", async ({ hand, serve }) => {
  const { base } = await serve({ '/': '<form action="/in"><input name="p" type="password"></form>', '/in': 'In' })
  await hand.run(
    `await gotoAndWait('${base}'); await fillInput('input', 'plum-Anvil-93'); await pressKey('Enter'); await wait(1)`,
  )
  await expect.poll(() => filesHolding(hand.home, 'plum-Anvil-93')).toEqual([])
})

test('a result that loses text to the masking of a password says so', async ({ hand, serve }) => {
  const { base } = await serve({ '/': '<title>Orders 91234567 and 123456</title><input type="password">' })
  const input = { url: base, fields: [{ target: 'input', value: '123456' }] }
  const { stdout, stderr } = await hand.cli(['template', 'run', 'basic_fill_form'], { input })
  expect(stdout).toContain('Orders 91234567 and ••••••')
  expect(stderr).toContain('reads like a password')
})
