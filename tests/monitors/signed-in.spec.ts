import { text } from 'node:stream/consumers'
import { expect, type Routes, test } from '../support/fixtures.ts'
import { addMonitor, gist, reply, tell } from './support.ts'

const FORM = `<form method="post" action="/login"><label>User <input name="user"></label>
  <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`
const MENU = '<ul><li>Home<li>Help</ul>'

test('a sign-in form in place of the content is signed_out, and one beside it is not', async ({ hand, serve }) => {
  const mine = '<nav><a href="/logout">Sign out</a></nav><p>3 orders</p>'
  const strangers = '<nav><a href="/login">Sign in</a></nav>'
  const [found, expected] = await tell(
    { hand, serve },
    {
      'in place': [
        {},
        [`${MENU}<p>3 orders</p>`, 'baseline'],
        [`${MENU}<p>Your session is over.</p>${FORM}`, 'signed_out'],
        [[FORM, 401], 'signed_out'],
        [[FORM, 503], 'failed'],
        [`${MENU}<p>3 orders</p>`, 'unchanged'],
      ],
      beside: [
        { selector: 'p' },
        [`${MENU}<p>News</p>${FORM}`, 'baseline'],
        [`${MENU}<p>More news</p>${FORM}`, 'changed!'],
        [`${MENU}${FORM}`, 'failed'],
      ],
      'beside a named part, on a bare page': [
        { selector: '#stock' },
        [`<p id="stock">3 left</p>${FORM}`, 'baseline 3'],
        [`<p id="stock">2 left</p>${FORM}`, 'changed! 2'],
        [`<p id="stock">Please sign in</p>${FORM}`, 'signed_out'],
      ],
      "the strangers' page": [
        {},
        [mine, 'baseline'],
        [`${strangers}<p>Welcome</p>`, 'signed_out'],
        [[`${strangers}<h1>Not found</h1>`, 404], 'signed_out'],
        [mine, 'unchanged'],
      ],
    },
  )
  expect(found).toEqual(expected)
})

function portal() {
  const site = {
    password: 'tulip-Anvil-93',
    session: 1,
    tries: 0,
    visits: 0,
    hooks: [] as { event: string; url: string }[],
  }
  const routes: Routes = {
    async '/login'(request, response) {
      if (request.method === 'GET') return reply(response, FORM)
      site.tries++
      const isRight = new URLSearchParams(await text(request)).get('password') === site.password
      const entry = { location: '/', 'set-cookie': `session=${site.session}` }
      reply(response, isRight ? ['', 303, entry] : `<p role="alert">Wrong password</p>${FORM}`)
    },
    '/'({ headers }, response) {
      const isSignedIn = headers.cookie === `session=${site.session}`
      if (isSignedIn) site.visits++
      reply(response, isSignedIn ? '<h1>Orders</h1><a href="/logout">Sign out</a>' : ['', 302, { location: '/login' }])
    },
    '/renew'({ headers }, response) {
      if (headers.cookie === `session=${site.session}`) site.session++
      reply(response, ['<p>Fine</p>', 200, { 'set-cookie': `session=${site.session}` }])
    },
    async '/hook'(request, response) {
      site.hooks.push(JSON.parse(await text(request)))
      response.end()
    },
  }
  return { site, routes }
}

test('a login task is tried once for all its monitors, and not again after a crash @slow', async ({
  startHand,
  serve,
}) => {
  const { site, routes } = portal()
  const [{ base }, hand] = await Promise.all([serve(routes), startHand()])
  await hand.must(['secret', 'set', 'PORTAL', '--sites', '127.0.0.1', '--plain'], { stdin: site.password })
  const login = (password: unknown) => ({
    input: { loginUrl: `${base}/login`, credentials: { username: 'ada', password } },
  })
  await expect(addMonitor(hand, { url: base, login: login('typed out') })).rejects.toThrow('only as a secret')
  const input = { url: base, login: login({ secret: 'PORTAL' }) }
  const first = await addMonitor(hand, { ...input, notify: [{ webhook: `${base}/hook` }] })
  const second = await addMonitor(hand, input)
  await hand.must(['monitor', 'pause', '--all'])
  expect([gist(await first.check()), gist(await second.check()), site.tries]).toEqual(['baseline', 'baseline', 1])

  site.session++
  site.password = 'changed'
  const lapsed = await first.check()
  expect(lapsed).toMatchObject({ status: 'signed_out', signInUrl: `${base}/login`, error: { field: 'login' } })
  await expect.poll(() => site.hooks).toMatchObject([{ event: 'signed_out', url: `${base}/login` }])
  await hand.kill()
  await hand.start()
  expect([gist(await second.check()), gist(await first.check()), site.tries]).toEqual(['signed_out', 'signed_out', 2])

  await hand.run(`await setCookies([{ name: 'session', value: '${site.session}', domain: '127.0.0.1', path: '/' }])`)
  expect(gist(await first.check())).toBe('unchanged')
  site.session++
  site.password = 'tulip-Anvil-93'
  expect([gist(await first.check()), site.tries]).toEqual(['unchanged', 3])
  expect(new Set(site.hooks.map((hook) => JSON.stringify(hook))).size).toBe(1)
})

test('a light visit keeps a login alive, and its renewed cookie is kept', async ({ hand, serve }) => {
  const { site, routes } = portal()
  const { base } = await serve(routes)
  await hand.run(`await setCookies([{ name: 'session', value: '1', domain: '127.0.0.1', path: '/' }])`)
  const { id, check } = await addMonitor(hand, { url: base, keepAlive: { interval: 1, url: `${base}/renew` } })
  await expect.poll(() => site.session, { intervals: [50] }).toBeGreaterThan(1)
  await hand.must(['monitor', 'pause', id])
  expect(gist(await check())).toMatch(/baseline|unchanged/)
  await hand.must(['monitor', 'remove', id])
})
