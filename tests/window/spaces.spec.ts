import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Routes } from '../support/fixtures.ts'
import { expect, test } from './fixtures.ts'

const SITE: Routes = {
  '/in': (_request, response) => response.writeHead(302, { 'set-cookie': 'who=ada', location: '/' }).end(),
  '/': ({ headers }, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<title>Home</title><p>${headers.cookie ?? 'nobody'}`),
}
const WHO = 'document.body.innerText'

test('a Space is made, renamed, forked, cleared and deleted', async ({ desk, serve }) => {
  const { base } = await serve(SITE)
  await desk.makeSpace('Portal', `${base}/in`)
  await expect(desk.spaceRow('Portal')).toContainText(/Active.*Yours · Home/)

  await desk.button('New Space').click()
  await desk.field('Name').fill(' Portal ')
  await desk.button('Create').click()
  await expect(desk.window.getByRole('alert')).toHaveText('There is already a Space named "Portal".')
  await desk.button('Cancel').click()

  await desk.chooseForSpace('Portal', 'Rename')
  await desk.field('Name').fill('供应商 <b>')
  await desk.field('Name').press('Enter')
  await desk.chooseForSpace('供应商 <b>', 'Fork')
  await desk.field('Name').fill('Twin')
  await desk.button('Fork').click()
  await expect(desk.pane('Twin')).toBeVisible()
  await desk.go(base)
  await desk.expectPage(WHO, 'who=ada')

  await desk.chooseForSpace('Twin', 'Clear')
  await desk.button('Clear').click()
  await expect(desk.spaceRow('Twin')).toContainText('No page')
  await desk.go(base)
  await desk.expectPage(WHO, 'nobody')

  await desk.chooseForSpace('Twin', 'Delete')
  await desk.window.keyboard.press('Escape')
  expect(await desk.hand.json(['space', 'list'])).toHaveLength(2)
  await desk.chooseForSpace('Twin', 'Delete')
  await desk.button('Delete').click()
  await expect(desk.spaceRow('Twin')).toBeHidden()
  expect(await desk.hand.json(['space', 'list'])).toMatchObject([{ name: '供应商 <b>', owner: 'person' }])
  await desk.expectViews([])
})

test('a login is exported and imported, and a wrong file is explained', async ({ desk, serve, tmp }) => {
  const { base } = await serve(SITE)
  const path = join(tmp, 'login.json')
  await desk.makeSpace('From', `${base}/in`)
  await desk.willChoose(path)
  await desk.chooseForSpace('From', 'Export')
  await expect(desk.window.getByText(`Saved to ${path}`)).toBeVisible()
  expect(JSON.parse(readFileSync(path, 'utf8')).cookies).toMatchObject([{ name: 'who', value: 'ada' }])

  await desk.makeSpace('To')
  await desk.chooseForSpace('To', 'Import')
  await expect(desk.window.getByText('Imported. Cookies: 1.')).toBeVisible()
  await desk.go(base)
  await desk.expectPage(WHO, 'who=ada')

  writeFileSync(path, '{ "cookies": [')
  await desk.chooseForSpace('To', 'Import')
  await expect(desk.window.getByRole('alert')).toContainText('login.json')
})

test("a script's Space becomes the person's once they click in it, and not before", async ({ desk, serve }) => {
  const { base } = await serve({ '/': '<button>Go</button><input>' })
  const owner = async () => (await desk.hand.json<{ owner: string }[]>(['space', 'list']))[0]?.owner
  await desk.hand.must(['open', base], { space: 'Shared' })
  await desk.spaceRow('Shared').getByRole('button').first().click()
  await desk.expectViews([`${base}/`])
  await desk.hand.run(`await click('button'); await click('input'); await typeText('hi'); await pressKey('Enter')`, {
    space: 'Shared',
  })
  expect(await owner()).toBe('terminal')
  await desk.click('button')
  await expect.poll(owner).toBe('person')
})
