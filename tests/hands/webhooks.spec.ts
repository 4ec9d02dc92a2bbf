import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import type { NewWebhook } from '../../src/shared/webhooks.ts'
import { expect, type Hand, test } from '../support/fixtures.ts'
import { filesHolding, PASSWORD } from '../tasks/support.ts'
import { heldPage, install, requires } from './support.ts'

const HOOKED = 'triggers.webhook = true'

const add = (hand: Hand, input: object) => hand.json<NewWebhook>(['webhook', 'add'], { input })

interface Sending {
  path?: string
  method?: string
  headers?: Record<string, string>
}

/** With node:http, since fetch won't send another Host. */
function send({ url, token }: NewWebhook, body: unknown, { path = '', method = 'POST', headers }: Sending = {}) {
  return new Promise<{ code?: number; retry?: string; id: string; result: unknown }>((resolve, reject) => {
    const options = { method, agent: false, headers: { authorization: `Bearer ${token}`, ...headers } }
    request(url + path, options, async (response) => {
      resolve({
        code: response.statusCode,
        retry: response.headers['retry-after'],
        ...JSON.parse(await text(response)),
      })
    })
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body))
  })
}

const ask = (hook: NewWebhook, id: string) => send(hook, '', { method: 'GET', path: `/runs/${id}?wait=20` })

test('a request sets only what is open to it, and only with the token, from no page', async ({ hand }) => {
  install(hand, 'echo', 'if (input.who === "fail") throw new Error("No."); return input', HOOKED)
  const hook = await add(hand, {
    hand: 'echo',
    input: { fixed: 1, to: { city: 'Bern' } },
    open: ['who', 'to.zip'],
    rate: 4,
  })
  expect(hook.url).toMatch(/^http:\/\/127\.0\.0\.1:/)
  const answer = await fetch(hook.url, {
    method: 'POST',
    headers: { authorization: `Bearer ${hook.token}` },
    body: `\uFEFF{ "who": "张三", "to": { "zip": "3000" } }`,
  })
  expect(await answer.json()).toMatchObject({ result: { fixed: 1, who: '张三', to: { city: 'Bern', zip: '3000' } } })
  const refusals: [number, unknown, Sending?][] = [
    [401, {}, { headers: { authorization: 'Bearer wrong' } }],
    [403, {}, { headers: { origin: 'null' } }],
    [403, {}, { headers: { 'sec-fetch-site': 'same-origin' } }],
    [403, {}, { headers: { host: 'rebound.example' } }],
    [403, { fixed: 2 }],
    [403, { to: { city: 'Genf' } }],
    [400, { who: { secret: 'BANK' } }],
    [400, 'who=Ada'],
    [400, {}, { path: '?who=Ada' }],
    [405, '', { method: 'GET' }],
    [413, { who: 'x'.repeat(2 ** 20) }],
    [422, { who: 'fail' }],
  ]
  for (const [code, body, sending] of refusals) expect((await send(hook, body, sending)).code).toBe(code)

  const renewed = await hand.json<NewWebhook>(['webhook', 'renew', 'echo'])
  expect((await send(hook, {})).code).toBe(401)
  expect((await send(renewed, {})).code).toBe(200)
  await send(renewed, {})
  expect(await send(renewed, {})).toMatchObject({ code: 429, retry: expect.stringMatching(/^\d+$/) })
  await hand.must(['webhook', 'remove', hook.id])
})

test('what a webhook does is never open to a request', async ({ hand, serve }) => {
  const { base: url } = await serve({ '/': '<input>' })
  const actions = [
    { action: 'fillInput', target: 'input', text: '' },
    { action: 'readText', target: 'input', as: 'typed' },
  ]
  const refusal = async (input: object) => (await hand.cli(['webhook', 'add'], { input })).stderr
  expect(await refusal({ hand: 'browser', input: { url, actions }, open: ['actions'] })).toContain('what is done')
  const signIn = { credentials: { username: 'ada', password: PASSWORD } }
  expect(await refusal({ template: 'auto_login_action', input: signIn, open: ['loginUrl'] })).toContain('any site')

  const hook = await add(hand, { hand: 'browser', input: { actions }, open: ['url', 'actions.0.text'] })
  expect((await send(hook, { url, 'actions.0.text': 'Ada' })).result).toMatchObject({ values: { typed: 'Ada' } })
  expect((await send(hook, { url, 'actions.0.text': '{{secret.BANK}}' })).code).toBe(400)
  expect((await send(hook, {})).code).toBe(400)
  await hand.must(['webhook', 'remove', hook.id])
})

test('a key runs once: at once, later, and across a crash', async ({ startHand, serve }) => {
  const hand = await startHand(['--approve=none'])
  const [quick, held] = [heldPage(), heldPage()]
  const { base } = await serve({ '/quick': quick.route, '/held': held.route })
  install(hand, 'visit', 'await gotoAndWait(input.url); return readText("h1")', HOOKED, requires('web.access'))
  const risky = { hand: 'browser', input: { url: base, actions: [{ action: 'click', target: 'text=Pay now' }] } }
  expect((await hand.cli(['webhook', 'add'], { input: risky })).stderr).toContain('permission_denied')
  const hook = await add(hand, { hand: 'visit', input: { password: PASSWORD }, open: ['url'] })
  const keyed = (key: string, page: string) =>
    send(hook, { url: base + page }, { path: '?wait=0', headers: { 'idempotency-key': key } })

  const answers = await Promise.all([1, 2, 3].map(() => keyed('a', '/quick')))
  const [{ id = '' } = {}] = answers
  expect(answers).toMatchObject(answers.map(() => ({ code: 202, id })))
  quick.letGo()
  expect(await ask(hook, id)).toMatchObject({ code: 200, result: 'Done' })
  expect((await keyed('a', '/held')).code).toBe(409)
  await keyed('b', '/held')
  await expect.poll(() => held.visits).toHaveLength(1)

  await hand.kill()
  expect([hook.token, PASSWORD].flatMap((secret) => filesHolding(hand.home, secret))).toEqual([])
  await hand.start(['--approve=none'])
  await hand.must(['webhook', 'list'])
  expect(await keyed('a', '/quick')).toMatchObject({ code: 200, id, result: 'Done' })
  expect(await keyed('b', '/held')).toMatchObject({ code: 422, status: 'failed' })
  expect([quick.visits.length, held.visits.length]).toEqual([1, 1])
  await hand.must(['webhook', 'remove', hook.id])
  await expect(send(hook, {})).rejects.toThrow('ECONNREFUSED')
})
