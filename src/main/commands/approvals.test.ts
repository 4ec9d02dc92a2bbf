import { describe, expect, it, vi } from 'vitest'
import { MAX_ENTRIES } from '../gate/activity-log'
import { MAX_PENDING_OF_A_CALLER, PATIENCE_MS } from '../gate/approvals'
import { Job } from '../gate/job'
import { codeOf, DENIED, fakeTime, PAY, rig, settled } from './test-rig'

function atTheBank(...given: Parameters<typeof rig>) {
  const parts = rig(...given)
  const bank = parts.spaces.find('bank') ?? parts.spaces.create('bank', 'person')
  return { ...parts, bank, agent: parts.connect('agent', 'bank', 'Helper') }
}

describe('an approval', () => {
  it('shows who asks for what, tells the caller, and holds the command', async () => {
    const { gate, agent, attempt, answer, done, bank } = atTheBank()
    const trying = attempt(agent, 'js', { source: 'document.cookie' })
    await settled()
    expect(gate.approvals.list()).toMatchObject([
      {
        who: { kind: 'agent', name: 'Helper' },
        space: { id: bank.id },
        ask: { kind: 'space', level: 'full' },
        command: { name: 'js', code: 'document.cookie' },
      },
    ])
    expect([agent.told, done]).toEqual([[expect.stringContaining('Space "bank"')], []])
    await answer('deny')
    expect([await trying, done]).toEqual([DENIED, []])
  })

  it.each([
    [{ headless: true }, 'the app is headless'],
    [{ approve: 'none' }, '--approve=none'],
  ] as const)('is denied at once with %o', async (flags, why) => {
    const { dispatcher, agent } = atTheBank(flags)
    await expect(dispatcher.call(agent, 'listTabs', {})).rejects.toThrow(why)
  })

  it('is denied after ten minutes, and withdrawn when its caller leaves', async () => {
    fakeTime()
    const { gate, agent, attempt } = atTheBank()
    const ignored = attempt(agent, 'listTabs')
    await vi.advanceTimersByTimeAsync(PATIENCE_MS - 1)
    expect(gate.approvals.list()).toHaveLength(1)
    await vi.advanceTimersByTimeAsync(1)
    expect(await ignored).toBe(DENIED)

    const left = attempt(agent, 'listTabs')
    const [{ id }] = await gate.approvals.events.next('asked')
    agent.leave()
    expect([await left, gate.approvals.list()]).toEqual(['cancelled', []])
    expect(() => gate.approvals.answer(id, 'always')).toThrow('no longer waits')
  })

  it('stops the clocks of the command, of those beside it and of its script, until its run has a slot again', async () => {
    fakeTime()
    const { gate, dispatcher, connect, attempt, answer, handle } = rig()
    const slot = Promise.withResolvers<void>()
    const paid = Promise.withResolvers<void>()
    const onWait = vi.fn()
    handle('click', (_args, call) => gate.approvals.ask(call, PAY).then(() => paid.resolve()))
    handle('waitForText', (_args, { deadline }) => deadline.race(paid.promise))
    handle('runScript', async (_args, { deadline, ...call }) => {
      const run = { ...call, signal: deadline.signal, job: new Job(call.job, { onWait, onResume: () => slot.promise }) }
      await Promise.all([
        dispatcher.call(run, 'waitForText', { text: 'Paid' }),
        dispatcher.call(run, 'click', { target: 'a' }),
      ])
      await deadline.sleep(60_000)
    })
    const script = attempt(connect('terminal'), 'runScript', { source: '', timeout: 5 })
    await vi.advanceTimersByTimeAsync(120_000)
    await answer('once')
    await vi.advanceTimersByTimeAsync(120_000)
    slot.resolve()
    await paid.promise
    await vi.advanceTimersByTimeAsync(4900)
    expect(await Promise.race([script, settled()])).toBeUndefined()
    await vi.advanceTimersByTimeAsync(200)
    expect([await script, onWait.mock.calls.length]).toEqual(['timeout', 1])
  })

  it('stands for identical requests, though "once" pays once', async () => {
    const { gate, agent, attempt, answer } = atTheBank()
    const looks = Promise.all([attempt(agent, 'listTabs'), attempt(agent, 'snapshotText')])
    const payments = Promise.all([1, 2, 3].map(() => codeOf(gate.approvals.ask(agent, PAY))))
    await settled()
    expect(gate.approvals.list().map(({ ask }) => ask.kind)).toEqual(['space', 'act'])
    for (const each of ['once', 'once', 'deny'] as const) await answer(each).then(settled)
    expect([await looks, await payments]).toEqual([
      ['ok', 'ok'],
      ['ok', DENIED, DENIED],
    ])
  })

  it('given once for code in a script allows no other code', async () => {
    const { dispatcher, agent, attempt, answer, handle, done } = atTheBank()
    handle('runScript', async (_args, call) => {
      for (const source of ['shown', 'hidden']) await dispatcher.call(call, 'js', { source })
    })
    const script = attempt(agent, 'runScript', { source: '' })
    await answer('once')
    await answer('deny')
    expect([await script, done.map(({ args }) => args.source)]).toEqual([DENIED, ['shown']])
  })

  it("can't be crowded out by another caller's", async () => {
    const { gate, agent, connect } = atTheBank()
    for (let count = 0; count < MAX_PENDING_OF_A_CALLER; count++)
      void codeOf(gate.approvals.ask(agent, { ...PAY, control: `Pay ${count}` }))
    expect(await codeOf(gate.approvals.ask(agent, PAY))).toBe('rate_limited')
    const terminal = connect('terminal')
    void codeOf(gate.approvals.ask(terminal, PAY))
    await settled()
    expect(gate.approvals.list()).toHaveLength(MAX_PENDING_OF_A_CALLER + 1)
    for (const caller of [agent, terminal]) caller.leave()
  })
})

describe('a grant', () => {
  it('for the job is for that control, site and connection, and ends with it', async () => {
    const { gate, agent, connect, answer } = atTheBank()
    await Promise.all([gate.approvals.ask(agent, PAY), answer('job')])
    const asks = [
      { ...PAY, url: 'https://shop.test/2' },
      { ...PAY, control: 'Pay all' },
      { ...PAY, site: 'other.test' },
    ]
    expect(asks.map((ask) => gate.approvals.allows(agent, ask))).toEqual([true, false, false])
    expect(gate.approvals.allows(connect('agent', 'bank', 'Helper'), PAY)).toBe(false)
    agent.leave()
    expect(gate.grants.list()).toEqual([])
  })

  it('for always outlasts a restart, is for that caller, and does not cover code', async () => {
    const first = atTheBank()
    await Promise.all([first.attempt(first.agent, 'listTabs'), first.answer('always')])
    const { agent, connect, attempt } = atTheBank({ headless: true }, first.folder)
    expect([
      await attempt(agent, 'click', { target: 'a' }),
      await attempt(agent, 'getCookies'),
      await attempt(agent, 'forkTaskSpace', { from: 'bank', name: 'copy' }),
      await attempt(connect('agent', 'bank', 'Stranger'), 'listTabs'),
    ]).toEqual(['ok', DENIED, DENIED, DENIED])
  })

  it('to work in a Space is not stretched by going there while code is on its way elsewhere', async () => {
    const { connect, attempt, answer, handle, bank } = atTheBank()
    const agent = connect('agent', undefined, 'Helper')
    handle('useOrCreateTaskSpace', (_args, { cursor }) => cursor.enter(bank))
    handle('cdp', (_args, call) =>
      answer('job')
        .then(settled)
        .then(() => call.cursor.space),
    )
    const tries = [
      attempt(agent, 'cdp', { method: 'Page.reload' }),
      attempt(agent, 'useOrCreateTaskSpace', { name: 'bank' }),
    ]
    expect(await Promise.all(tries)).toEqual([DENIED, 'ok'])
  })

  it('that is revoked stops the command under way, and stays revoked', async () => {
    const { gate, agent, attempt, answer, handle, folder } = atTheBank()
    await Promise.all([attempt(agent, 'listTabs'), answer('always')])
    await Promise.all([attempt(agent, 'getCookies'), answer('always')])
    handle('waitForText', (_args, { deadline }) => deadline.sleep(5000))
    const waiting = attempt(agent, 'waitForText', { text: 'a' })
    gate.grants.revoke(gate.grants.list().find(({ ask }) => 'level' in ask && ask.level === 'use')?.id ?? '')
    expect([await waiting, rig({}, folder).gate.grants.list()]).toEqual([DENIED, []])
  })
})

describe('the activity log', () => {
  it('keeps deeds, refusals and answers, without typed text, parameters or secrets', async () => {
    const { gate, agent, attempt, answer, handle, redactor, folder } = atTheBank()
    redactor.add('tulip-93')
    handle('gotoAndWait', ({ url }, call) => void (call.subject = String(url)))
    await Promise.all([attempt(agent, 'listTabs'), answer('deny')])
    await Promise.all([attempt(agent, 'fillInput', { target: '#pin', text: 'typed-text' }), answer('job')])
    for (const pin of [1, 2]) await attempt(agent, 'gotoAndWait', { url: `https://bank.test/tulip-93?pin=${pin}` })
    await Promise.all([gate.approvals.ask(agent, PAY), answer('once')])
    gate.activity.flush()
    const entries = rig({}, folder).gate.activity.list({ limit: 10 }).toReversed()
    expect(entries).toMatchObject([
      { what: { kind: 'approval', verdict: 'deny' }, who: { name: 'Helper' }, space: { name: 'bank' } },
      { what: { name: 'listTabs', error: DENIED } },
      { what: { verdict: 'job' } },
      { what: { name: 'fillInput' } },
      { what: { name: 'gotoAndWait', subject: expect.stringContaining('https://bank.test/') }, count: 2 },
      { what: { verdict: 'once' } },
    ])
    expect(JSON.stringify(entries)).not.toMatch(/typed-text|tulip|pin=/)
  })

  it("leaves out what the window only looks at, but not what it starts or a person's run reads", async () => {
    const { gate, connect, attempt } = atTheBank()
    const run = connect('person', 'bank')
    const window = { ...run, job: undefined }
    for (const name of ['listRuns', 'listInitScripts', 'getSpaceSetup', 'getCookies'] as const)
      expect(await attempt(window, name)).toBe('ok')
    await attempt(window, 'execHand', { name: 'collector' })
    await attempt(window, 'listRequests', { credentials: true })
    await attempt(run, 'listTabs')
    expect(gate.activity.list({ limit: 10 }).toReversed()).toMatchObject(
      ['getCookies', 'execHand', 'listRequests', 'listTabs'].map((name) => ({ what: { name } })),
    )
  })

  it('writes nothing of an ephemeral Space', async () => {
    const { gate, spaces, connect, attempt, answer, folder } = rig()
    const { id } = spaces.create('passing', 'person', { ephemeral: true })
    await Promise.all([attempt(connect('terminal', 'passing'), 'reload'), answer('always')])
    expect(gate.activity.list({ limit: 10, spaceId: id })).toHaveLength(2)
    const restarted = rig({}, folder).gate
    expect([restarted.activity.list({ limit: 10 }), restarted.grants.list()]).toEqual([[], []])
  })

  it('is bounded, and a flood of commands leaves the decisions', () => {
    const { gate, agent, bank } = atTheBank()
    gate.activity.add(agent, bank, { kind: 'approval', ask: PAY, verdict: 'deny' })
    for (let count = 0; count < MAX_ENTRIES + 50; count++)
      gate.activity.add(agent, bank, { kind: 'command', name: 'click', subject: String(count) })
    expect(gate.activity.list({ limit: 2 * MAX_ENTRIES })).toHaveLength(MAX_ENTRIES + 1)
    expect(gate.activity.list({ limit: 5, onlyDecisions: true })).toMatchObject([{ what: { verdict: 'deny' } }])
  })
})
