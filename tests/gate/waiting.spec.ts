import { mergeTests } from '@playwright/test'
import { test as withAgents } from '../agents/agent.ts'
import { expect, test as withDesk } from '../window/fixtures.ts'

const test = mergeTests(withDesk, withAgents)

test('an MCP client is shown by its name, is told why it waits, and withdraws by cancelling', async ({
  desk,
  connectAgent,
}) => {
  await desk.makeSpace('Bank')
  const bank = { home: desk.hand.home, space: 'Bank' }
  for (const options of [{}, { versionNegotiation: { mode: { pin: '2026-07-28' } } }]) {
    const agent = await connectAgent(bank, options)
    const told: unknown[] = []
    const leaving = new AbortController()
    const onprogress = ({ message }: { message?: string }): void => void told.push(message)
    const call = agent.call('snapshot', {}, { signal: leaving.signal, onprogress }).catch(() => {})
    await expect.poll(() => told).toContain('Waiting for the person\'s approval to work in Space "Bank".')
    await desk.review()
    await expect(desk.window.getByText(/\btest\b/).first()).toBeVisible()
    leaving.abort()
    await call
    await expect(desk.button('Deny')).toBeHidden()
  }
})

test('a take-over stops the click that waits for its target, and pauses a template', async ({ desk, serve }) => {
  const clicks: string[] = []
  const loaded: string[] = []
  const opened = Promise.withResolvers<void>()
  const { base } = await serve({
    '/': `<button id="go" disabled onclick="fetch('/click' + location.search)">Go</button>
      <script>fetch('/open' + location.search).then(() => (go.disabled = false))</script>`,
    '/open': ({ url = '' }, response) => {
      loaded.push(url)
      void opened.promise.then(() => response.end())
    },
    '/click': ({ url = '' }, response) => {
      clicks.push(url)
      response.end()
    },
  })
  const space = 'Depot'
  const script = desk.hand.cli(['run', '-'], {
    space,
    stdin: `await gotoAndWait('${base}/?script'); await click('#go')`,
  })
  const template = desk.hand.spawn(['exec', 'browser'], {
    space,
    input: { url: `${base}/?template`, actions: [{ action: 'click', target: '#go' }] },
  })
  const exit = new Promise((resolve) => template.once('close', resolve))
  let told = ''
  template.stderr.on('data', (chunk) => (told += chunk))
  await expect.poll(() => loaded).toHaveLength(2)

  await desk.spaceRow(space).click()
  await desk.button('Take over').click()
  expect((await script).stderr).toContain('user_in_control')
  opened.resolve()
  await expect.poll(() => told).toContain('hand back Space "Depot"')
  expect(clicks).toEqual([])

  await desk.button('Hand back').click()
  expect(await exit).toBe(0)
  await expect.poll(() => clicks).toEqual(['/click?template'])
})
