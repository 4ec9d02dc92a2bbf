import type { NewWebhook } from '../../src/shared/webhooks.ts'
import { codePortal, signingIn } from '../hands/code-portal.ts'
import { exec, heldPage, install, refusalOf, requires, statusesOf, writeHandFile } from '../hands/support.ts'
import { runTemplate } from '../tasks/support.ts'
import { expect, test } from './fixtures.ts'

test('the panel follows the files, and a Hand runs from its form and from a webhook made there', async ({ desk }) => {
  const { window, hand } = desk
  await desk.makeSpace('Office')
  const all = window.getByRole('region', { name: 'All Hands' })
  await expect(all).toContainText('Browser Hand')
  const keys = ['type = "office"', 'tags = ["mail"]', 'triggers.webhook = true']
  const inputs = 'inputs = [{ name = "who", label = "Addressee" }]'
  install(hand, 'greeter', 'return `Dear ${input.who}`', ...keys, inputs)
  writeHandFile(hand, 'torn.HAND.toml', '[hand]\nname = ')
  await expect(desk.button(/^torn Unavailable torn.HAND.toml, line 2/)).toBeVisible()
  await desk.button('mail').click()
  await expect(all.getByRole('listitem')).toHaveText([/^greeter/])

  await all.getByRole('region', { name: 'office' }).getByRole('button').click()
  await desk.button('Run').click()
  await expect(window.getByRole('alert')).toHaveText('This is required.')
  await desk.field('Addressee').fill('Ada')
  await desk.button('Make a webhook…').click()
  await window.getByRole('checkbox', { name: 'Addressee (who)' }).check()
  await desk.button('Create').click()
  const [url, token] = [await desk.field('URL').inputValue(), await desk.field('Token').inputValue()]
  await desk.button('Done').click()
  const call = () => fetch(url, { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: '{"who":"Bo"}' })
  expect(await (await call()).json()).toMatchObject({ result: 'Dear Bo' })
  await desk.button('Run').click()
  await expect(window.getByRole('tabpanel')).toContainText('Dear Ada')
  await desk.button('Back to the list').click()
  await window.getByRole('tab', { name: 'History' }).click()
  await expect(window.getByRole('tabpanel').getByRole('listitem')).toHaveText([/By hand/, /Webhook/])

  await desk.shortcut('settings')
  await window.getByRole('tab', { name: 'Webhooks' }).click()
  await desk.button('Remove the webhook').click()
  await desk.button('Remove the webhook', window.getByRole('dialog', { name: 'greeter' })).click()
  await expect(window.getByText('Webhooks are off')).toBeVisible()
  await expect(call()).rejects.toThrow()
})

test('a script that changes while its run waits for approval is shown again', async ({ desk }) => {
  const { hand } = desk
  install(hand, 'outer', 'return execHand("inner")', 'timeout = 20')
  install(hand, 'inner', 'return "first"', 'requires_approval = true')
  const output = exec(hand, 'outer')
  await desk.review()
  await expect(desk.window.getByRole('main')).toContainText('return "first"')
  install(hand, 'inner', 'return "second"', 'requires_approval = true')
  await desk.button('Allow once').click()
  await expect.poll(() => statusesOf(hand, 'inner')).toEqual(['needs_approval'])
  await desk.review()
  await expect(desk.window.getByRole('main')).toContainText('return "second"')
  await desk.button('Allow once').click()
  expect(await output).toBe('second')
})

test('a webhook is approved with its risky step when saved, and again when its Hand changes', async ({
  desk,
  serve,
}) => {
  const { hand } = desk
  const { base: url } = await serve({ '/': `<input><button onclick="document.title = 'Paid'">Pay now</button>` })
  const add = (input: object) => hand.json<NewWebhook>(['webhook', 'add'], { input })
  const call = async (hook: NewWebhook) =>
    (await fetch(hook.url, { method: 'POST', headers: { authorization: `Bearer ${hook.token}` } })).json()
  const fields = [{ target: 'input', value: '5' }]
  const adding = add({ template: 'basic_fill_form', input: { url, fields, submit: 'text=Pay now' } })
  await desk.review()
  await desk.button('Approve').click()
  const paying = await adding
  expect(await call(paying)).toMatchObject({ result: { title: 'Paid' } })

  const keys = ['requires_approval = true', 'triggers.webhook = true']
  install(hand, 'edited', 'return 1', ...keys)
  const edited = await add({ hand: 'edited' })
  expect(await call(edited)).toMatchObject({ result: 1 })
  install(hand, 'edited', 'return 2', ...keys)
  const answer = call(edited)
  await desk.answer('Deny')
  expect(await answer).toMatchObject({ status: 'failed', error: { code: 'permission_denied' } })
  for (const { id } of [paying, edited]) await hand.must(['webhook', 'remove', id])
})

test('a run that waits for the person holds no slot, and its time stands still', async ({ desk, serve }) => {
  const { hand } = desk
  const { base } = await serve({ '/': `<button onclick="document.title = 'Paid'">Pay now</button>` })
  const script = `if (!input.url) return wait(60)
    await gotoAndWait(input.url); await click('button'); return (await pageInfo()).title`
  install(hand, 'payer', script, 'timeout = 3', requires('web.access'))
  const paying = exec(hand, 'payer', { url: base })
  await expect.poll(() => statusesOf(hand, 'payer')).toEqual(['needs_approval'])
  // It has the one slot, for longer than the first may take.
  expect(await refusalOf(hand, 'payer')).toContain('timeout')
  await desk.answer('Allow once')
  expect(await paying).toBe('Paid')
})

test('a run pauses while the person has taken over, and then goes on', async ({ desk, serve }) => {
  const held = heldPage('')
  const { base } = await serve({ '/': `<input><script>fetch('/held')</script>`, '/held': held.route })
  const actions = [
    { action: 'fillInput', target: 'input', text: 'Ada' },
    { action: 'readText', target: 'input', as: 'who' },
  ]
  const output = exec(desk.hand, 'browser', { url: base, actions })
  await expect.poll(() => held.visits).toHaveLength(1)
  await desk.spaceRow('default').click()
  await desk.button('Take over').click()
  held.letGo()
  await expect(desk.window.getByRole('region', { name: 'Browser Hand' })).toContainText('Waiting for you')
  await desk.button('Hand back').click()
  expect(await output).toMatchObject({ values: { who: 'Ada' } })
})

test('signing in calls the person for a code, and goes on when they hand back', async ({ desk, serve }) => {
  const { base } = await serve(codePortal((code) => code === '417'))
  const signedIn = runTemplate(desk.hand, 'auto_login_action', signingIn(base))
  await expect.poll(async () => (await statusesOf(desk.hand, 'browser')).at(-1)).toBe('needs_approval')
  await desk.review()
  await desk.expectViews([`${base}/session`])
  await desk.type('input', '417')
  await desk.click('button')
  await desk.expectPage('location.pathname', '/')
  await desk.button('Hand back').first().click()
  expect((await signedIn).values).toEqual({ heading: 'Orders' })
})

test("an own Hand's failure is told under its own name", async ({ openDesk }) => {
  const desk = await openDesk()
  const { hand, window } = desk
  install(hand, 'faulty', 'throw new Error("Out of stock")')
  await refusalOf(hand, 'faulty')
  const card = window.getByRole('region', { name: 'Browser Hand' })
  await expect(card).toContainText('Out of stock')
  await expect(card.locator('output')).toHaveText('Idle')
  await desk.button('Activity').click()
  await expect(window.getByRole('list', { name: 'Activity' })).toContainText('Ran a Hand faulty')
})
