import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './fixtures.ts'

test('a secret that is added in the settings is typed on its site, until it is removed', async ({ desk, serve }) => {
  const typed: string[] = []
  const { base, other } = await serve({
    '/': `<input oninput="fetch('/typed?' + value)">`,
    '/typed': ({ url = '' }, response) => void (typed.push(url), response.end()),
  })
  const fill = (url: string) =>
    desk.hand.cli(['run', '-'], { stdin: `await gotoAndWait('${url}'); await fillInput('input', { secret: 'PIN' })` })
  await desk.openSettings('Secrets')
  await desk.button('Add a secret').click()
  await desk.field('Name').fill('PIN')
  await desk.field('Value').fill('open-sesame')
  await desk.field('Sites where it may be typed').fill('com')
  await expect(desk.button('Save')).toBeDisabled()
  await desk.window.getByRole('checkbox', { name: 'not encrypted' }).check()
  await desk.button('Save').click()
  await expect(desk.window.getByRole('alert')).toContainText("covers other people's sites")
  await desk.field('Sites where it may be typed').fill('127.0.0.1')
  await desk.button('Save').click()
  await expect(desk.window.getByRole('listitem', { name: 'PIN' })).toContainText('Not encrypted')

  expect((await fill(other)).stderr).toContain('permission_denied')
  await fill(base)
  await expect.poll(() => typed).toEqual(['/typed?open-sesame'])

  await desk.button('Remove').click()
  await desk.button('Remove', desk.window.getByRole('dialog', { name: 'Remove “PIN”?' })).click()
  await expect(desk.window.getByRole('listitem', { name: 'PIN' })).toBeHidden()
  expect(await desk.hand.json(['secret', 'list'])).toEqual([])
})

test('a Space keeps to the sites of its list, and a caller that may only look does not act', async ({
  desk,
  serve,
}) => {
  const hosts: string[] = []
  const { base, other } = await serve({
    '/': ({ headers }, response) => void (hosts.push(`http://${headers.host}`), response.end('Hello')),
  })
  await desk.hand.must(['open', base], { space: 'Fenced' })
  await desk.chooseForSpace('Fenced', 'Allowed sites')
  await desk.field('Sites, one to a line').fill('127.0.0.1\n')
  await desk.button('Save').click()
  await expect(desk.window.getByRole('dialog')).toBeHidden()
  expect((await desk.hand.cli(['open', other], { space: 'Fenced' })).stderr).toContain('allowed sites')
  await desk.chooseForSpace('Fenced', 'Allowed sites')
  await desk.button(/^localhost/).click()
  await expect(desk.field('Sites, one to a line')).toHaveValue(/^127.0.0.1\nlocalhost/)
  await desk.button('Cancel').click()

  await desk.openSettings('Access')
  const role = desk.window.getByRole('combobox', { name: 'The terminal' })
  await role.selectOption('Can only look')
  await expect(role).toHaveValue('operator.read')
  const { stderr } = await desk.hand.cli(['click', 'body'], { space: 'Fenced' })
  await role.selectOption('Can act')
  expect(stderr).toContain('permission_denied')
  expect(hosts).toEqual([base])
})

test('start at login is an autostart file, and with nothing to run the app quits with its window', async ({
  openDesk,
  tmp,
}) => {
  test.skip(process.platform !== 'linux', 'Other systems keep this outside the test’s folders.')
  const desk = await openDesk('en', { XDG_CONFIG_HOME: tmp })
  const folder = join(tmp, 'autostart')
  await desk.openSettings()
  const atLogin = desk.window.getByRole('switch', { name: 'Start when I log in' })
  await atLogin.click()
  await expect(atLogin).toBeChecked()
  const entries = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))
  expect(entries).toEqual([expect.stringContaining(`"BROWSER_HAND_HOME=${desk.hand.home}"`)])
  await atLogin.click()
  await expect(atLogin).not.toBeChecked()
  expect(readdirSync(folder)).toEqual([])

  await Promise.all([once(desk.app.process(), 'exit'), desk.closeWindow()])
})
