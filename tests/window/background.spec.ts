import type { ServerResponse } from 'node:http'
import { expect, test } from './fixtures.ts'
import { System } from './system.ts'

test('a monitor keeps out of view, goes on without the window, and calls the person to sign in', async ({
  openDesk,
  serve,
}) => {
  const held: ServerResponse[] = []
  let isSignedIn = true
  const { base } = await serve({
    '/': (_request, response) => {
      if (isSignedIn) held.push(response)
      else response.writeHead(302, { location: '/login' }).end()
    },
    '/login': '<form><input name="user"><input type="password"><button>Sign in</button></form>',
  })
  const desk = await openDesk()
  const system = await System.watch(desk.app)
  const input = { url: base, name: 'Stock', selector: '#stock', interval: 3600 }
  const { id } = await desk.hand.json<{ id: string }>(['monitor', 'add'], { space: 'Depot', input })
  await desk.spaceRow('Depot').click()
  const baseline = desk.hand.must(['monitor', 'check', id])
  await expect.poll(() => held).toHaveLength(1)
  await expect.poll(() => system.tray()).toContain('Stock — not checked yet')
  await expect(desk.pane('Depot').getByRole('tab')).toHaveCount(0)
  expect(await desk.views()).toEqual([])
  held[0]?.end('<!doctype html><p id="stock">12 in stock</p>')
  await baseline

  await desk.closeWindow()
  await expect.poll(() => system.notices()).toEqual([expect.stringContaining('still running')])
  isSignedIn = false
  await system.chooseInTray('Stock', 'Check Now')
  await expect.poll(() => system.tray('Stock — signed out')).toContain('Sign In…')
  await expect.poll(() => system.notices()).toContainEqual(expect.stringMatching(/^Stock.*sign/i))
  await system.chooseInTray('Stock', 'Sign In')
  await desk.expectViews([`${base}/login`])

  await system.chooseInTray('Pause All')
  await desk.button('All paused · Resume').click()
  await expect(desk.button('All paused · Resume')).toBeHidden()
})
