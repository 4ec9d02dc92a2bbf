import type { Locator, Page } from '@playwright/test'
import axe from 'axe-core'
import type { Desk } from './desk.ts'
import { expect, test } from './fixtures.ts'
import { start, watchPart } from './watching.ts'

const ORDERS = `<title>Orders</title><button id="pay">Pay now</button>
  <table><tr><th>Order<th>State<tr><td>A-1<td>Open<tr><td>A-2<td>Paid<tr><td>A-3<td>Open</table>`

/** Runs in the window. The dark theme differs in its colours alone. */
async function violationsInBothThemes(): Promise<string[]> {
  const { run } = (globalThis as unknown as { axe: typeof axe }).axe
  const found: string[] = []
  for (const theme of ['dark', 'light']) {
    document.documentElement.dataset.theme = theme
    const { violations } = await run({
      resultTypes: ['violations'],
      ...(theme === 'dark' && { runOnly: ['color-contrast'] }),
    })
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${id}: ${html}`)))
  }
  return found
}

async function makeSmall({ app, window }: Desk): Promise<void> {
  await (await app.browserWindow(window)).evaluate((own) => own.setContentSize(1024, 700))
}

test('axe finds nothing on the screens of a small window, light or dark @slow', async ({ openDesk, serve }) => {
  test.slow()
  const { base } = await serve({ '/': ORDERS })
  const desk = await openDesk()
  const { window } = desk
  await makeSmall(desk)
  await window.evaluate(axe.source)
  async function check(screen: string, sign: Locator): Promise<void> {
    await expect(sign).toBeVisible()
    expect.soft(await window.evaluate(violationsInBothThemes), screen).toEqual([])
  }
  const open = (section: string) => desk.button(new RegExp(`^${section}`), window.getByRole('navigation')).click()
  const tab = (name: string) => window.getByRole('tab', { name })
  const heading = (name: string) => window.getByRole('heading', { name, level: 1 })

  await check('first start', desk.button(/^Collector/))
  await desk.button('Market').click()
  await check('market', window.getByRole('region', { name: 'Examples' }))
  await desk.button('Take the tour').click()
  await check('result', window.getByText('9 rows'))
  await desk.button('See how it is set up').click()
  await check('form', desk.field('Items'))
  await desk.button('Schedule…', window.getByRole('dialog')).click()
  await check('new schedule', desk.field('Name'))
  await desk.button('Save').click()
  await check('schedule', desk.button('Run now'))

  await desk.makeSpace('Office', base)
  await desk.button('Record a task').click()
  await check('recording', desk.button('Pause'))
  await desk.click('#pay')
  await expect(window.getByRole('main')).toContainText('Pay now')
  await desk.button('Stop').click()
  await desk.field('Name of the task').fill('Pay')
  await desk.button('Save task').click()
  await window.getByRole('listbox', { name: 'Steps' }).getByRole('option').last().click()
  await check('task editor', window.getByLabel('If it fails'))
  await watchPart(desk, 'td')
  await check('new monitor', desk.button('Every hour'))
  await start(desk)
  await check('monitor', desk.button('Check now'))

  const payment = desk.hand.cli(['run', '-'], { stdin: `await gotoAndWait('${base}'); await click('#pay')` })
  await desk.review()
  await check('approval', desk.button('Deny'))
  await desk.button('Deny').click()
  await payment

  for (const section of ['My tasks', 'Runs', 'Monitors', 'Chat', 'Inspect', 'Activity', 'Workspace']) {
    await open(section)
    await check(section, heading(section))
  }
  await desk.openSettings()
  for (const section of await window.getByRole('dialog').getByRole('tab').allTextContents()) {
    await tab(section).click()
    await check(`settings: ${section}`, window.getByRole('tabpanel', { name: section }))
  }
})

/** Presses Tab until the focus is there, which must take no more than `most` presses. */
async function tabTo(window: Page, control: Locator, most: number): Promise<void> {
  await expect(control).toBeVisible()
  const hasFocus = () => control.evaluate((element) => element === document.activeElement)
  for (let presses = 0; presses < most && !(await hasFocus()); presses++) await window.keyboard.press('Tab')
  await expect(control).toBeFocused()
}

test('the keyboard alone makes a Space, reads a list and comes to its result', async ({ desk, serve }) => {
  const { base } = await serve({ '/': ORDERS })
  const { window } = desk
  const { keyboard } = window
  await expect(desk.button('Run task')).toBeVisible()
  await desk.shortcut('newSpace')
  await expect(desk.field('Name')).toBeFocused()
  await keyboard.type('Office\n')
  await expect(desk.field('Address bar')).toBeFocused()

  await desk.shortcut('runTask')
  await tabTo(window, window.getByRole('tab', { name: 'Basic' }), 2)
  await keyboard.press('ArrowRight')
  await tabTo(window, desk.button(/^Read a list/), 4)
  await keyboard.press('Enter')
  await expect(desk.field('Address')).toBeFocused()
  await keyboard.type(base)
  await tabTo(window, desk.field('Items'), 3)
  await keyboard.type('tr:has(td)')
  await tabTo(window, window.getByPlaceholder('Name'), 2)
  await keyboard.type('Order')
  await keyboard.press('Tab')
  await keyboard.type('td:first-child\n')

  await expect.poll(() => desk.rows()).toEqual([['A-1'], ['A-2'], ['A-3']])
  await expect(window.getByRole('heading', { name: 'Read a list' })).toBeFocused()
  await tabTo(window, desk.button('Export'), 15)
  await keyboard.press('Enter')
  await expect(window.getByRole('menuitem', { name: /CSV/ })).toBeFocused()
  await keyboard.press('Escape')
  await expect(desk.button('Export')).toBeFocused()

  await desk.button('Runs').press('Enter')
  await tabTo(window, desk.button(/^Read a list/).first(), 1)
})
