import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { mergeTests } from '@playwright/test'
import { TOTP } from 'otpauth'
import { test as withAgent } from '../agents/agent.ts'
import { expect, test as strict, VARIABLES } from './strict.ts'

const test = mergeTests(withAgent, strict)
const { BROWSER_HAND_SECRET_HOME_ONLY: HOME_ONLY, BROWSER_HAND_SECRET_ANYWHERE: ANYWHERE } = VARIABLES

/** A page that tells its server, under `/typed`, what its fields hold. */
function listener() {
  const typed: string[] = []
  const script = `<script>oninput = ({ target }) => {
    const request = new XMLHttpRequest()
    request.open('GET', '/typed?' + encodeURIComponent(target.value ?? target.textContent), false)
    request.send()
  }</script>`
  const route = (request: { url?: string }, response: { end(): void }): void => {
    typed.push(decodeURIComponent(request.url?.split('?')[1] ?? ''))
    response.end()
  }
  return { typed, script, route }
}

test('a secret reaches its site, and nothing that comes back holds it', async ({ visit }) => {
  const { typed, script, route } = listener()
  const seen = await visit(
    {
      '/': `${script}<form><input name="key"><input id="short" oninput="value = value.slice(0, 7)"></form>`,
      '/typed': route,
    },
    `await fillInput('[name=key]', { secret: 'home-only' })
    const seen = [await snapshotText(), await readText('[name=key]'), await js('({ value: document.forms[0].key.value })')]
    seen.push(await failure(js('throw new Error(document.forms[0].key.value)')))
    seen.push(await failure(fillInput('#short', { secret: 'HOME_ONLY' })))
    await js('document.forms[0].short.remove(); document.forms[0].submit()')
    await waitForLoad()
    return [...seen, await listTabs(), await pageInfo(), await listSecrets()]`,
  )
  expect(typed[0]).toBe(HOME_ONLY)
  expect(JSON.stringify(seen)).not.toMatch(/maple|owl/)
  expect(seen).toContainEqual({ value: '••••••' })
  expect(seen).toContainEqual(expect.objectContaining({ code: 'not_actionable' }))
})

test('it goes to no other site, whichever frame has the focus', async ({ visit }) => {
  const { typed, script, route } = listener()
  const codes = await visit(
    {
      '/': `<input id="own" oninput="frames[0].postMessage(0, '*'); frames[0].focus()"><iframe src="{OTHER}/frame"></iframe>`,
      '/frame': `${script}<input id="foreign"><script>onmessage = () => foreign.focus()</script>`,
      '/asks': `<button onclick="prompt('Key?')">Ask</button>`,
      '/typed': route,
    },
    `const secret = { secret: 'HOME_ONLY' }
    await waitForLoad()
    const codes = [await codeOf(fillInput('#foreign', secret))]
    await click('#foreign')
    codes.push(await codeOf(typeText(secret)))
    await click('#own')
    codes.push(await codeOf(typeText(secret)))
    await js('document.querySelector("iframe").src = args', { args: OTHER + '/asks' })
    await click('text=Ask')
    codes.push(await codeOf(handleDialog({ text: secret })), await codeOf(handleDialog({ text: { secret: 'NONE' } })))
    await handleDialog({ accept: false })
    await gotoAndWait(BASE + '/asks')
    await click('text=Ask')
    return [...codes, await codeOf(handleDialog({ text: secret }))]`,
  )
  expect(codes).toEqual([...Array(4).fill('permission_denied'), 'setup_needed', 'ok'])
  expect(typed).toEqual([])
})

test('an agent types a secret that has sites, and only the terminal one that has none', async ({
  hand,
  serve,
  connectAgent,
}) => {
  const { typed, script, route } = listener()
  const { base } = await serve({ '/': `${script}<input>`, '/typed': route })
  const agent = await connectAgent({ home: hand.home })
  await agent.say('open', { url: base })
  await expect(agent.say('fill', { target: 'input', text: { secret: 'ANYWHERE' } })).rejects.toThrow('tied to no site')
  expect(await agent.say('fill', { target: 'input', text: { secret: 'HOME_ONLY' } })).not.toContain('maple')
  await hand.must(['open', base])
  await hand.must(['fill', 'input', '{"secret":"ANYWHERE"}'])
  expect(typed).toEqual([HOME_ONLY, ANYWHERE])
})

test('a saved secret comes from standard input, and a seed types the current code', async ({ hand, visit }) => {
  const set = (words: string[], stdin: string) => hand.cli(['secret', 'set', ...words], { stdin })
  const seed = 'jbsw y3dp ehpk 3pxp'
  expect((await set(['LOGIN', '--plain', '--value', 'x'], '')).code).toBe(2)
  expect((await set(['LOGIN', '--plain'], '\n')).code).toBe(2)
  expect((await set(['LOGIN', '--plain', '--sites', 'com'], 'x')).stderr).toContain("other people's")
  expect((await set(['LOGIN', '--plain', '--sites', 'http://127.0.0.1/login'], 'old')).code).toBe(0)
  expect((await set(['login', '--plain'], '\ufeff new pass \r\n')).code).toBe(0)
  expect((await set(['CODE', '--plain', '--totp', '--sites', '127.0.0.1'], `${seed}\n`)).code).toBe(0)

  const { typed, script, route } = listener()
  await visit(
    { '/': `${script}<input type="password"><input id="code">`, '/typed': route },
    `await fillInput('[type=password]', { secret: 'LOGIN' }); await click('#code'); await typeText({ secret: 'CODE' })`,
  )
  expect(typed[0]).toBe(' new pass ')
  expect(new TOTP({ secret: 'JBSWY3DPEHPK3PXP' }).validate({ token: typed.at(-1) ?? '' })).not.toBeNull()

  await hand.must(['secret', 'remove', 'LOGIN'])
  expect((await hand.json<{ name: string }[]>(['secret', 'list'])).map(({ name }) => name)).toEqual([
    'ANYWHERE',
    'CODE',
    'HOME_ONLY',
  ])
  const files = readdirSync(hand.home)
    .map((name) => join(hand.home, name))
    .filter((path) => statSync(path).isFile())
  expect(files.filter((path) => /new pass|maple/.test(readFileSync(path, 'latin1')))).toEqual([])
})
