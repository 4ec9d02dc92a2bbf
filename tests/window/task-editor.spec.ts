import type { Locator } from '@playwright/test'
import type { Routes, Site } from '../support/serve.ts'
import type { Desk } from './desk.ts'
import { expect, test } from './fixtures.ts'

const row = (order: number, label: string): string =>
  `<tr><td>${order}<td>Customer ${'ABC'[order - 1001]}<td><button id="b${order}" data-testid="ship" onclick="ship(${order})">${label}</button>`

/** A back office whose buttons can be changed, and what it was sent. */
async function openShop(desk: Desk, serve: (routes: Routes) => Promise<Site>) {
  const shop = { sent: [] as string[], change: (html: string) => html }
  const page = `<h1>Orders</h1><label>Remark <input id="remark"></label>
    <table><tr><th>Order<th>Customer<th>${[1001, 1002, 1003].map((order) => row(order, 'Ship')).join('')}</table>
    <script>ship = (order) => fetch('/ship?' + order + ' ' + remark.value)</script>`
  const { base } = await serve({
    '/': (_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(shop.change(page)),
    '/ship': ({ url = '' }, response) => {
      shop.sent.push(decodeURIComponent(url.replace('/ship?', '')))
      response.end()
    },
  })
  await desk.makeSpace('Shop', base)
  return Object.assign(shop, { base })
}

/** Calls a command as the window does, which saves starting a terminal. */
const command = (desk: Desk, name: string, input: object) =>
  desk.window.evaluate<{ value?: { version: number }; error?: unknown }>(
    `hand.request('command', ${JSON.stringify({ name, input })})`,
  )

async function save(desk: Desk, task: object): Promise<void> {
  expect((await command(desk, 'saveTask', { task })).error).toBeUndefined()
}

async function edit(desk: Desk, title: string): Promise<void> {
  await desk.button(/^My tasks/).click()
  await desk.button('Edit', desk.window.getByRole('listitem', { name: title, exact: true })).click()
}

const steps = (desk: Desk): Locator => desk.window.getByRole('listbox', { name: 'Steps' }).getByRole('option')

async function choose(desk: Desk, menu: string, item: string): Promise<void> {
  await desk.button(menu).click()
  await desk.window.getByRole('menuitem', { name: item, exact: true }).click()
  await expect(desk.window.getByRole('menu')).toBeHidden()
}

const shipping = (base: string, order: string) => [
  { action: 'gotoAndWait', url: base },
  { action: 'fillInput', target: 'label=Remark', text: 'fragile' },
  {
    action: 'click',
    target: {
      signs: {
        role: 'button',
        tag: 'button',
        name: 'Ship',
        attributes: { 'data-testid': 'ship' },
        row: [{ text: order, column: 'Order' }],
      },
    },
  },
]

test.afterEach(async ({ desk }) => {
  await command(desk, 'removeTask', { id: 'ship' })
})

test('a script is kept, edited, tried on the live page and run with its parameters', async ({ desk, serve }) => {
  const { base, sent } = await openShop(desk, serve)
  const { keyboard, mouse } = desk.window
  await desk.button('My tasks').click()
  await desk.hand.run(`await gotoAndWait('${base}'); await click('#b1001'); await fillInput('#remark', 'fragile')`)
  await desk.button(/^Runs/).click()
  await desk.window.getByRole('main').getByRole('listitem').first().click()
  await desk.button('Keep as a task').click()
  await desk.field('Title').fill('Ship')
  await keyboard.press('Enter')
  await expect(steps(desk)).toHaveText([/Open http/, /Click button “Ship” in the row of “1001”/, /Fill field “Remark”/])

  await steps(desk).nth(2).hover()
  await mouse.down()
  await steps(desk)
    .nth(1)
    .hover({ position: { x: 80, y: 2 } })
  await mouse.up()
  await expect(steps(desk)).toHaveText([/Open/, /Fill/, /Click/])
  await keyboard.press('Alt+ArrowDown')
  await keyboard.press('Delete')
  await expect(steps(desk)).toHaveText([/Open/, /Click/])
  for (const keys of ['Control+z', 'Control+z', 'Control+z', 'Control+Shift+z']) await keyboard.press(keys)
  await expect(steps(desk)).toHaveText([/Open/, /Fill/, /Click/])

  await steps(desk).nth(1).click()
  await desk.field('Text').fill('by air')
  await desk.button('Run this step').click()
  await expect(desk.window.getByText('Done, on the live page')).toBeVisible()
  await desk.expectPage('remark.value', 'by air')
  await choose(desk, 'Parameters and results: Text', 'Make it a parameter')
  await choose(desk, 'Add a step below', 'If…')
  await desk.button('Save').click()
  await expect(desk.window.getByText('This is required.')).toBeVisible()
  await desk.field('Text').fill('Customer C')
  await steps(desk).filter({ hasText: 'Click' }).click()
  await keyboard.press('Alt+ArrowUp')
  await keyboard.press('Alt+ArrowUp')
  await choose(desk, 'Parameters and results: In the row of', 'Make it a parameter')
  await desk.window.getByRole('tab', { name: 'Parameters' }).click()
  const remark = desk.window.getByRole('listitem', { name: 'remark' })
  await remark.getByLabel('Type').selectOption('Choice')
  await remark.getByLabel('Choices').fill('by air\nby sea\n')
  await keyboard.press('Control+s')

  await desk.button('Run…').click()
  await desk.window.getByRole('combobox', { name: 'Remark' }).selectOption('by sea')
  await desk.field('Order').fill('')
  await desk.button('Run').click()
  await expect(desk.window.getByText('This is required.')).toBeVisible()
  await desk.field('Order').fill('1003')
  await desk.button('Run').click()
  await expect(desk.window.getByText('Completed')).toBeVisible()
  expect(sent).toEqual(['1001', '1003 by sea'])
})

test('a loop over rows is built from its fields @slow', async ({ desk, serve }) => {
  const { base, sent } = await openShop(desk, serve)
  const [open, fill, click] = shipping(base, '1001')
  const read = { action: 'extractList', itemSelector: 'tr:has(td)', fields: { order: 'td' }, as: 'orders' }
  await save(desk, { id: 'ship', title: 'Ship', steps: [open, fill, read, click] })
  await edit(desk, 'Ship')
  await steps(desk).nth(1).click()
  await desk.button('Turn off').click()
  await steps(desk).nth(2).click()
  await choose(desk, 'Add a step below', 'For each row…')
  await desk.window.getByRole('combobox', { name: 'Rows' }).selectOption('orders')
  await steps(desk).last().click()
  await desk.button('Move up').click()
  await choose(desk, 'Parameters and results: In the row of', 'row.order')
  await steps(desk).nth(2).click()
  await desk.button('Run from this step').click()
  await expect(desk.window.getByText('Done, on the live page')).toBeVisible()
  expect(sent).toEqual(['1001', '1002', '1003'])
  await desk.button('Save').click()
  await expect(desk.window.getByText('Saved as version 2')).toBeVisible()
})

test('a task is written from nothing, with a picked element and a check', async ({ desk, serve }) => {
  const { sent } = await openShop(desk, serve)
  await desk.button('My tasks').click()
  await desk.button('Write one').click()
  await desk.field('Title of the task').fill('Ship')
  await choose(desk, 'Add a step', 'Click')
  await desk.pick('Element', '#b1002')
  await choose(desk, 'Parameters and results: In the row of', 'Make it a parameter')
  await choose(desk, 'Add a step below', 'Check that…')
  await desk.field('Text').fill('Shipped')
  await desk.field('Time limit (s)').fill('0.1')
  await desk.window.getByRole('tab', { name: 'Parameters' }).click()
  await desk.field('Default').fill('')
  await desk.window.getByRole('tab', { name: 'Steps' }).click()
  await steps(desk).nth(1).click()
  await desk.button('Run from this step').click()
  await desk.field('Order').fill('1003')
  await desk.button('Run').click()
  await expect(desk.window.getByRole('alert')).toContainText('Step 3')
  await expect(steps(desk).nth(2)).toHaveAttribute('aria-selected', 'true')
  expect(sent).toEqual(['1003'])
  await desk.button('Save').click()
  await expect(desk.window.getByText('Saved as version 1')).toBeVisible()
})

test('a lost element is picked again, and the run goes on in its page', async ({ desk, serve }) => {
  const shop = await openShop(desk, serve)
  const [open, fill, click] = shipping(shop.base, '{{order}}')
  await save(desk, {
    id: 'ship',
    title: 'Ship',
    parameters: [{ name: 'order' }],
    steps: [open, fill, { ...click, timeout: 0.3 }],
  })
  shop.change = (html) => html.replaceAll(' data-testid="ship"', '').replaceAll('>Ship<', '>Dispatch<')
  async function run(order: string): Promise<void> {
    await desk.openTemplate('Mine', 'Ship')
    await desk.field('order').fill(order)
    await desk.button('Run').click()
  }
  await run('1002')
  await expect(desk.window.getByText('It stopped at step 3')).toBeVisible()
  await desk.button('Pick the element again').click()
  await desk.pointAt('#b1002')
  await desk.button('Go on from step 3').click()
  await expect(desk.window.getByText('Completed')).toBeVisible()
  await run('1003')
  await expect.poll(() => shop.sent).toEqual(['1002 fragile', '1003 fragile'])
  await expect(desk.window.getByText('Completed')).toBeVisible()
})

test('a repair is reviewed, and an earlier version restored', async ({ desk, serve }) => {
  const shop = await openShop(desk, serve)
  await save(desk, { id: 'ship', title: 'Ship', steps: shipping(shop.base, '1002') })
  shop.change = (html) => html.replaceAll('>Ship<', '>Ship now<')
  await desk.openTemplate('Mine', 'Ship')
  await desk.button('Run').click()
  await expect(desk.window.getByText('Completed')).toBeVisible()
  await desk.button('Review').click()
  await expect(desk.window.getByRole('article').getByRole('listitem').first()).toHaveText(/It says\s*Ship$/)
  await desk.button('Accept').click()
  await expect(desk.window.getByText('Saved as version 2')).toBeVisible()
  await expect(desk.window.getByRole('article')).toBeHidden()
  await desk.window.getByRole('tab', { name: 'Versions' }).click()
  await expect(desk.window.getByText('Click button “Ship now”')).toBeVisible()
  await desk.button(/^Version 1/).click()
  await desk.button('Restore this version').click()
  await expect(desk.window.getByText('Saved as version 3')).toBeVisible()
  await desk.window.getByRole('tab', { name: 'Repairs' }).click()
  await desk.button('Dismiss', desk.window.getByRole('article')).click()
  await expect(desk.window.getByRole('article')).toBeHidden()
  expect(shop.sent).toEqual(['1002 fragile'])
})

test('a long draft outlasts the window, and never replaces a newer version unasked', async ({ desk }) => {
  const waits = Array.from({ length: 1000 }, (_, index) => ({ action: 'wait', seconds: index + 1 }))
  await save(desk, { id: 'ship', title: 'Ship', steps: waits })
  await edit(desk, 'Ship')
  await steps(desk).first().click()
  await desk.window.keyboard.press('End')
  await expect(steps(desk).last()).toHaveText(/Wait 1000 s/)
  expect(await steps(desk).count()).toBeLessThan(50)
  await desk.field('Seconds').fill('0.5')
  await save(desk, { id: 'ship', title: 'Ship', steps: waits.slice(1) })
  await desk.window.reload()
  await edit(desk, 'Ship')
  await expect(desk.window.getByText('Version 2 was saved while you were editing')).toBeVisible()
  await expect(desk.button('Save')).toBeDisabled()
  await desk.button('Save mine as a copy').click()
  await expect(desk.field('Title of the task')).toHaveValue('Ship (copy)')
  const copy = await command(desk, 'readTask', { id: 'ship-copy' })
  expect(copy.value).toMatchObject({ task: { steps: waits.with(-1, { action: 'wait', seconds: 0.5 }) } })
  expect((await command(desk, 'readTask', { id: 'ship' })).value).toMatchObject({ version: 2, stepCount: 999 })

  await desk.button('My tasks').click()
  const listed = desk.window.getByRole('listitem', { name: 'Ship (copy)' })
  await desk.button('More', listed).click()
  await desk.window.getByRole('menuitem', { name: 'Delete' }).click()
  await desk.button('Delete').click()
  await expect(listed).toBeHidden()
})
