import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '../support/fixtures.ts'
import { look, ROUTES, SIGNED_IN, SIGNED_OUT, signIn } from './stores.ts'

/** The docs promise that a kill loses at most this much. */
const SAVED_WITHIN_MS = 2000

function filesHolding(home: string, secret: string): string[] {
  const forms = [Buffer.from(secret), Buffer.from(secret, 'utf16le')]
  return readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) => {
    if (!statSync(join(home, name), { throwIfNoEntry: false })?.isFile()) return false
    const content = readFileSync(join(home, name))
    return forms.some((form) => content.includes(form))
  })
}

test('a login outlives a quit, and an ephemeral or completed one leaves nothing on disk', async ({
  startHand,
  serve,
}) => {
  const { base } = await serve(ROUTES)
  const hand = await startHand()
  const hide = (secret: string): string => `await gotoAndWait('${base}/')
    await js("document.cookie = 'a=' + args; document.cookie = 'b=' + args + ';max-age=9999'; localStorage.a = sessionStorage.a = args", { args: ${JSON.stringify(secret.split(''))}.join('') });`
  await hand.run(`await useOrCreateTaskSpace('brief', { ephemeral: true }); ${hide('ephemeral-secret')}
    await forkTaskSpace('brief', 'brief copy')`)
  await hand.run(`await useOrCreateTaskSpace('done'); ${hide('completed-secret')} await closeTaskSpace('done')`)
  expect(filesHolding(hand.home, 'completed-secret')).not.toEqual([])
  await hand.run(`await completeTaskSpace('done'); ${signIn(base)}`)
  await hand.stop()
  expect(filesHolding(hand.home, 'ephemeral-secret')).toEqual([])

  await hand.start()
  expect(await hand.run(look(base))).toEqual(SIGNED_IN)
  expect(await hand.run(look(base), { space: 'another' })).toEqual(SIGNED_OUT)
  await hand.stop()
  expect(filesHolding(hand.home, 'completed-secret')).toEqual([])
})

test('a login outlives a kill, and so does a sign-out', async ({ startHand, serve }) => {
  const { base } = await serve(ROUTES)
  const hand = await startHand()
  await hand.run(`await gotoAndWait('${base}/')`, { space: 'quiet' })
  await hand.run(`${signIn(base)} await closeTaskSpace('left')`, { space: 'left' })
  await hand.run(
    `await gotoAndWait('${base}/'); await js("await fetch('/sign-out'); localStorage.clear(); sessionStorage.clear()")`,
    { space: 'left' },
  )
  await hand.run(signIn(base))
  // The app hears of no change here, so Chromium alone writes it.
  await hand.run(`await js('localStorage.draft = "kept"')`, { space: 'quiet' })
  await sleep(SAVED_WITHIN_MS)
  await hand.kill()

  await hand.start()
  expect(await hand.run(`await gotoAndWait('${base}/'); return js('localStorage.draft')`, { space: 'quiet' })).toBe(
    'kept',
  )
  expect(await hand.run(look(base))).toEqual(SIGNED_IN)
  expect(await hand.run(look(base), { space: 'left' })).toEqual({ ...SIGNED_OUT, database: SIGNED_IN.database })
})

const AFTERWARDS = {
  'its tab stays open': '',
  'its tab is closed at once': 'await closeTab()',
  'its Space is closed at once':
    "const { name } = await useOrCreateTaskSpace('closing'); await closeTaskSpace(name); await useOrCreateTaskSpace(name)",
  'its tab is sent to another site at once': 'await gotoAndWait(input.other)',
}
for (const [when, script] of Object.entries(AFTERWARDS)) {
  test(`a new tab has the whole login when ${when}`, async ({ hand, serve }) => {
    const { base, other } = await serve(ROUTES)
    const space = when.includes('Space') ? 'closing' : undefined
    expect(await hand.run(`${signIn(base)} ${script}; ${look(base)}`, { space, input: { other } })).toEqual(SIGNED_IN)
  })
}

test('session storage is kept from a page that writes it and leaves, both ways', async ({ hand, serve }) => {
  const { base } = await serve({
    ...ROUTES,
    '/callback': `<script>location = '{OTHER}/end'; sessionStorage.token = 'fresh'</script>`,
    '/leave': `<script>sessionStorage.clear(); location = '{OTHER}/end'</script>`,
    '/end': 'The end',
  })
  const after = (path: string): Promise<unknown> =>
    hand.run(`await newTab('${base}${path}'); await waitForText('The end'); ${look(base)}`)
  expect(await after('/callback')).toMatchObject({ token: 'fresh' })
  expect(await after('/leave')).toMatchObject({ token: null })
})

test('a tab that signs out stays out, and an older tab does not bring the token back', async ({ hand, serve }) => {
  const { base, other } = await serve(ROUTES)
  const tokens = await hand.run(`${signIn(base)}
    const older = await currentTab()
    await newTab('${base}/'); await js('sessionStorage.clear()'); await reload()
    const reloaded = await js('early.token')
    await gotoAndWait('${other}/'); await gotoAndWait('${base}/')
    const returned = await js('early.token')
    await switchTab(older.tabId); await js('sessionStorage.page = 2')
    await newTab('${base}/')
    return [reloaded, returned, await js('({ ...sessionStorage })')]`)
  expect(tokens).toEqual([null, null, { page: '2' }])
})

test('a page sees nothing of how its login is kept', async ({ hand, serve }) => {
  const { base } = await serve(ROUTES)
  const names = `Object.getOwnPropertyNames(window).filter((name) => /^(hand|bundle)/.test(name))`
  expect(await hand.run(`${signIn(base)} await newTab('${base}/'); return js(${JSON.stringify(names)})`)).toEqual([])
})

test('a tab whose script never ends holds up neither a new tab nor a fork', async ({ hand, serve }) => {
  const { base, other } = await serve(ROUTES)
  const script = `${signIn(base)} await newTab('${other}/'); await js('setTimeout(() => { for (;;); })')
    await forkTaskSpace(input, 'beside a hung tab'); ${look(base)}`
  expect(await hand.run(script, { input: hand.space })).toEqual(SIGNED_IN)
})
