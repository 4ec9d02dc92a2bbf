import type { RunDetail } from '../../src/shared/runs.ts'
import { expect, test } from '../agents/agent.ts'
import { exec, heldPage, install, listed, refusalOf, requires, runsOf, statusesOf, writeHandFile } from './support.ts'

const WEB = requires('web.access')

test('a trigger or a role that the manifest lacks refuses a run, which does not count', async ({ hand }) => {
  const rate = 'rate_limit = { max_requests = 1, window_seconds = 60 }'
  install(hand, 'choosy', 'return 1', rate, 'triggers.manual = false')
  expect(await refusalOf(hand, 'choosy')).toContain('permission_denied: The Hand choosy may not be started by hand')
  install(hand, 'choosy', 'return 1', rate, 'permissions.roles = ["operator.admin"]')
  expect(await refusalOf(hand, 'choosy')).toContain('permission_denied: The Hand choosy is for the role operator.admin')
  install(hand, 'choosy', 'return 1', rate)
  const atOnce = `return Promise.all([1, 2, 3].map(() => execHand('choosy').catch((error) => error.code)))`
  expect((await hand.run<unknown[]>(atOnce)).toSorted()).toEqual([1, 'rate_limited', 'rate_limited'])
})

test('a run ends at its timeout, however busy its script is', async ({ hand }) => {
  install(hand, 'endless', 'for (;;);', 'timeout = 0.3')
  expect(await refusalOf(hand, 'endless')).toContain('timeout: Waited 0.3 s for the Hand endless')
  expect((await listed(hand, 'endless'))?.status).toBe('error')
})

test('runs queue for a slot, and one that is stopped does no more', async ({ hand, serve }) => {
  const held = heldPage()
  const { base } = await serve({ '/': held.route })
  const script = 'await gotoAndWait(input.url).catch(() => {}); await gotoAndWait(input.url + "-next"); return 1'
  install(hand, 'single', script, WEB)
  const first = refusalOf(hand, 'single', { url: `${base}/?a` })
  await expect.poll(() => held.visits).toEqual(['a'])
  const second = exec(hand, 'single', { url: `${base}/?b` })
  await expect.poll(() => statusesOf(hand, 'single')).toEqual(['running', 'pending'])
  const [{ id = '' } = {}] = await runsOf(hand, 'single')
  expect(await hand.json(['runs', 'stop', id])).toMatchObject({ status: 'cancelled' })
  held.letGo()
  expect([await first, await second]).toEqual([expect.stringContaining('cancelled'), 1])
  expect(held.visits).toEqual(['a', 'b', 'b-next'])
})

test('Hands that run each other do not deadlock, and none runs inside itself', async ({ hand }) => {
  const script = 'await wait(0.1); return input.next ? execHand(input.next, { next: input.after }) : "end"'
  for (const name of ['ping', 'pong']) install(hand, name, script, 'timeout = 20')
  const crossed = `return Promise.all([execHand('ping', { next: 'pong' }), execHand('pong', { next: 'ping' })])`
  expect(await hand.run(crossed)).toEqual(['end', 'end'])
  expect(await refusalOf(hand, 'ping', { next: 'pong', after: 'ping' })).toContain("can't run inside a run of its own")
})

test('an agent needs approval, and sees only its own runs', async ({ startHand, connectAgent }) => {
  const hand = await startHand(['--approve=none'])
  const rate = 'rate_limit = { max_requests = 1, window_seconds = 60 }'
  install(hand, 'guarded', 'return "private"', 'requires_approval = true', rate)
  install(hand, 'free', 'return input')
  const agent = await connectAgent(hand)
  await expect(agent.run(`return execHand('guarded')`)).rejects.toThrow('permission_denied')
  expect(await agent.run(`return execHand('free', { a: 1 })`)).toEqual({ a: 1 })
  expect(await exec(hand, 'guarded')).toBe('private')
  const [denied, terminals] = await runsOf(hand, 'guarded')
  expect((await hand.json<RunDetail>(['runs', 'show', terminals?.id ?? ''])).result).toBe('private')
  expect(await agent.run(`return (await listRuns({ hand: 'guarded' })).map(({ id }) => id)`)).toEqual([denied?.id])
  await expect(agent.run(`return showRun('${terminals?.id}')`)).rejects.toThrow('no run')

  writeHandFile(hand, 'browser.local.toml', `[hand]\n${requires('web.access')}`)
  const scripted = `return execHand('browser', { url: 'about:blank', actions: [{ action: 'js', source: '1' }] })`
  await expect(agent.run(scripted)).rejects.toThrow('lacks the permission web.script')
})
