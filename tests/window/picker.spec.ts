import { expect, test } from './fixtures.ts'

const times = (count: number, html: (number: number) => string): string =>
  Array.from({ length: count }, (_, index) => html(index + 1)).join('')

/** Lists as sites build them. Each has six items, with ids that look made up. */
const LISTS = {
  'a table with its headings among the rows': `<table><tr><th>No.<th>Name${times(6, (n) => `<tr class="${n % 2 ? 'odd' : 'even'}"><td>${n}<td id="it${n}0000">Item ${n}`)}</table>`,
  'cards in the rows of a grid': `<main>${times(2, (row) => `<div class="row">${times(3, (n) => `<div class="card"><i>★</i><i>★</i><b id="it${3 * row + n - 3}0000">Item ${3 * row + n - 3}</b></div>`)}</div>`)}</main>`,
  'a bare list beside a menu': `<nav><ul>${times(9, (n) => `<li><a href="/x">Menu ${n}</a>`)}</ul></nav><ul>${times(6, (n) => `<li><a href="/x">Tag</a> <a id="it${n}0000" href="/x">Item ${n}</a>`)}</ul>`,
  'made-up class names': `<div>${times(6, (n) => `<div class="css-1x${n}ab9 md:flex"><span class="sc-a${n}bcd">${n}</span> <span id="it${n}0000" class="_x${n}9fz">Item ${n}</span></div>`)}</div>`,
}

test('the picker finds the items and the column in lists of many kinds @slow', async ({ desk, serve }) => {
  const { base } = await serve(Object.fromEntries(Object.values(LISTS).map((html, index) => [`/${index}`, html])))
  test.slow()
  await desk.makeSpace('Lists')
  for (const [index, kind] of Object.keys(LISTS).entries()) {
    await test.step(kind, async () => {
      await desk.go(`${base}/${index}`)
      await desk.openTemplate('Scraping', 'Read a list')
      await desk.pick('Items', '#it20000')
      await expect(desk.window.getByText('6 matches')).toBeVisible()
      await desk.pick('Column 1', '#it20000')
      await expect(desk.window.getByText('In 6 of 6 items')).toBeVisible()
      await desk.expectViews([`${base}/${index}`])
      await desk.button('Run').click()
      await expect.poll(() => desk.rows()).toEqual([1, 2, 3, 4, 5, 6].map((n) => [`Item ${n}`]))
    })
  }
})

test('a pick sets nothing off and can be given up, and typed selectors are counted', async ({ desk, serve }) => {
  const { base } = await serve({
    '/': `<label>Email <input name="email"></label><button onmousedown="document.title = 'hit'" onclick="document.title = 'hit'"><b>Pay</b></button>
      <button disabled>Later</button><div id="box"><p>One <em>word</em></p></div>`,
  })
  await desk.makeSpace('Pick')
  await desk.openTemplate('Basic', 'Click through')
  await desk.field('Address').fill(base)
  const selector = desk.field('What to click')
  await desk.pick('What to click', 'b')
  await expect(selector).toHaveValue('role=button[name="Pay"]')
  await desk.pick('What to click', '[disabled]')
  await expect(selector).toHaveValue('role=button[name="Later"]')
  await desk.pick('What to click', 'input')
  await expect(selector).toHaveValue('input[name="email"]')
  expect(await desk.inPage('document.title')).toBe('')

  await desk.button('Pick on the page: What to click').click()
  await expect(desk.window.getByText('Click what you want')).toBeVisible()
  await desk.window.keyboard.press('Escape')
  await expect(desk.window.getByText('Click what you want')).toBeHidden()
  await desk.click('b')
  await desk.expectPage('document.title', 'hit')

  const counts = {
    button: '2 matches, but it must be one',
    'text=word': '1 match · word',
    '.no': 'No match',
    'a[': 'Not a valid selector',
  }
  for (const [typed, count] of Object.entries(counts)) {
    await selector.fill(typed)
    await expect(desk.window.getByRole('dialog')).toContainText(count)
  }
})
