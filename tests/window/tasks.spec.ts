import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from './fixtures.ts'

test('a form shows its errors in place, and fills in a page from rows', async ({ desk, serve }) => {
  let sent = ''
  const { base } = await serve({
    '/': '<form method="post" action="/sent"><input name="who"><input type="checkbox" name="gift"><button>Save</button></form>',
    '/sent': async (request, response) => response.end((sent = await text(request))),
  })
  await desk.makeSpace('Form')
  await desk.openTemplate('Basic', 'Fill in a form')
  await desk.field('Address').fill('not an address')
  await desk.button('Run').click()
  await expect(desk.window.getByRole('dialog').getByRole('alert')).toHaveText([
    /Give a web address/,
    'This is required.',
  ])
  await expect(desk.field('Address')).toBeFocused()

  await desk.field('Address').fill(base)
  await desk.field('Field 1').fill('[name=who]')
  await desk.field('Value of field 1').fill('李雷')
  await desk.window.keyboard.press('Escape')
  await desk.openTemplate('Basic', 'Fill in a form')
  await desk.button('Add a field').click()
  await desk.button('Add a field').click()
  await expect(desk.field('Field 3')).toBeFocused()
  await desk.field('Field 3').fill('[name=gift]')
  await desk.field('Value of field 3').fill('true')
  await desk.field('Submit button').fill('text=Save')
  await desk.button('Run').click()
  await expect(desk.window.getByRole('main').getByText('Completed')).toBeVisible()
  expect(decodeURIComponent(sent)).toBe('who=李雷&gift=on')
  await desk.expectViews([`${base}/sent`])
})

test('steps are edited as rows, and a run shows its log and can be stopped', async ({ desk, serve }) => {
  const { base } = await serve({ '/': '<h1>Hello</h1>' })
  await desk.makeSpace('Steps', base)
  await desk.openTemplate('Automation', 'Work through pages')
  await desk.window.getByLabel('Step 1').selectOption('Wait')
  await desk.field('Seconds').fill('600')
  await desk.button('Add a step').click()
  await desk.window.getByLabel('Step 2').selectOption('Read text')
  await desk.field('Element').fill('h1')
  await desk.field('Keep the result as').fill('heading')
  await desk.button('Move up').last().click()
  await desk.button('Run').click()
  await expect(desk.window.getByRole('log')).toContainText(/action.*Read/)
  await expect(desk.window.getByAltText('The latest picture of the run')).toBeVisible()

  await desk.button('Back to the list').click()
  const card = desk.window.getByRole('region', { name: 'Browser Hand' })
  await expect(card.getByRole('status')).toHaveText('Running')
  await desk.button('Stop', card).click()
  await expect(card).toContainText('Stopped')

  await desk.button('Edit and run').first().click()
  await desk.button('Remove').last().click()
  await desk.button('Run').click()
  await expect.poll(() => desk.rows()).toEqual([[`${base}/`, 'Hello']])
})

test('an error offers its remedy as a button', async ({ desk, serve }) => {
  const { base } = await serve({ '/': '<a href="/a">Open</a> <a href="/b">Open</a>', '/b': '<title>Bee</title>' })
  await desk.makeSpace('Remedy', base)
  await desk.openTemplate('Basic', 'Click through')
  await desk.field('What to click').fill('a')
  await desk.button('Run').click()
  await expect(desk.window.getByRole('alert')).toContainText('Several elements match')
  await desk.button('Pick the element again').click()
  await desk.pointAt('[href="/b"]')
  await expect(desk.window.getByText('1 match')).toBeVisible()
  await desk.button('Run').click()
  await expect.poll(() => desk.rows()).toEqual([[`${base}/b`, 'Bee']])

  await desk.hand.cli(['run', '-'], { stdin: 'cliLog(1)\nnothing()' })
  await desk.button('Hands').click()
  await desk.button('Go to line 2').click()
  await expect(desk.window.locator('[aria-current=step]')).toContainText('nothing()')
})

test('100,000 rows are shown, copied and exported', async ({ desk, tmp }) => {
  await desk.hand.must(['run', '-'], {
    stdin: `return Array.from({ length: 1e5 }, (_, n) => ({ n, 名称: n ? 'Item ' + n : '=1+1' }))`,
  })
  await desk.button('View result').click()
  await expect(desk.window.getByText('100,000 rows')).toBeVisible()
  await desk.window.getByRole('table').evaluate(({ parentElement }) => parentElement?.scrollTo(0, 1e7))
  await expect.poll(async () => (await desk.rows()).at(-1)).toEqual(['99999', 'Item 99999'])
  expect((await desk.rows()).length).toBeLessThan(80)

  await desk.button('Copy').click()
  await expect(desk.window.getByText('Copied.')).toBeVisible()
  const copied = await desk.app.evaluate(async ({ clipboard }) => (await clipboard.readText()).split('\n', 3))
  expect(copied).toEqual(['n\t名称', "0\t'=1+1", '1\tItem 1'])

  for (const [format, name] of Object.entries({ CSV: 'rows.csv', Excel: 'rows.xlsx', JSON: 'rows.json' })) {
    await desk.willChoose(join(tmp, name))
    await desk.button('Export').click()
    await desk.window.getByRole('menuitem', { name: format }).click()
    await expect(desk.window.getByText(`Saved 100,000 rows to ${join(tmp, name)}`)).toBeVisible()
  }
  expect(readFileSync(join(tmp, 'rows.csv'), 'utf8').endsWith('99999,Item 99999\r\n')).toBe(true)
  expect(readFileSync(join(tmp, 'rows.xlsx')).subarray(0, 2).toString()).toBe('PK')
  expect(JSON.parse(readFileSync(join(tmp, 'rows.json'), 'utf8'))).toHaveLength(100_000)
})

test('a screenshot is previewed, zoomed, copied and saved', async ({ desk, serve, tmp }) => {
  const { base } = await serve({ '/': '<body style="margin: 0; height: 3000px">Tall' })
  await desk.makeSpace('Picture', base)
  await desk.button('Screenshot').click()
  const picture = desk.window.getByAltText('The screenshot', { exact: true })
  await expect(picture).toBeVisible()
  await desk.button('Whole page').click()
  await expect(picture).toHaveJSProperty('naturalHeight', 3000)
  await expect(desk.window.getByRole('list', { name: 'Earlier screenshots' }).getByRole('listitem')).toHaveCount(2)
  const fitted = (await picture.boundingBox())?.width ?? Infinity
  await desk.button('Zoom in').click()
  expect((await picture.boundingBox())?.width).toBeGreaterThan(fitted)

  await desk.button('Copy').click()
  await expect(desk.window.getByText('Copied.')).toBeVisible()
  await desk.willChoose(join(tmp, 'page'))
  await desk.button('Save…').click()
  await expect(desk.window.getByText('Saved to')).toBeVisible()
  expect(readFileSync(join(tmp, 'page.png')).readUInt32BE(20)).toBe(3000)
})

test('a run marks its current step, and after a restart asks again for its password alone @slow', async ({
  openDesk,
  serve,
}) => {
  const { base } = await serve({
    '/': '<form method="post" action="/in"><input name="user"><input name="pass" type="password"><button>Sign in</button></form>',
    '/in': '<a href="/out">Sign out</a>',
  })
  const desk = await openDesk()
  await desk.makeSpace('Login', base)
  await desk.openTemplate('Automation', 'Sign in and act')
  await desk.field('User name').fill('ada')
  await desk.field('Password').fill('correct horse')
  await desk.button('Add a step').click()
  await desk.window.getByLabel('Step 1').selectOption('Wait for text')
  await desk.field('Text').fill('Never')
  await desk.button('Run').click()
  await expect(desk.window.locator('[aria-current=step]')).toContainText('Wait for text')
  await desk.quit()

  const again = await openDesk()
  await again.button('Run again').click()
  await expect(again.field('Password')).toBeFocused()
  await expect(again.field('Password')).toHaveValue('')
  await expect(again.field('User name')).toHaveValue('ada')
})
