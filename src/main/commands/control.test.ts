import { describe, expect, it, vi } from 'vitest'
import { DENIED, fakeTime, rig, settled } from './test-rig'

const HAND = { hand: 'browser', requires: ['web.access'], input: {} } as const
const TAKEN = 'user_in_control'

describe('a take-over', () => {
  it('keeps others out of that Space alone, even under --approve=all, until it is handed back', async () => {
    const { gate, connect, attempt } = rig({ approve: 'all' })
    const terminal = connect('terminal')
    gate.control.takeOver(terminal.cursor.space)
    expect([
      await attempt(terminal, 'snapshotText'),
      await attempt(connect('agent'), 'closeTaskSpace', { name: 'default' }),
      await attempt(connect('agent'), 'snapshotText'),
      await attempt(connect('person', 'default'), 'reload'),
      await attempt(terminal, 'waitForControl', { timeout: 0 }),
    ]).toEqual([TAKEN, TAKEN, 'ok', 'ok', 'timeout'])
    gate.control.handBack(terminal.cursor.space)
    expect(await attempt(terminal, 'snapshotText')).toBe('ok')
  })

  it('lets a caller that waited go on for its job, if the Space was free to it', async () => {
    const { gate, connect, attempt } = rig({ approve: 'none' })
    const [terminal, agent] = [connect('terminal'), connect('agent', 'default')]
    const { space } = terminal.cursor
    gate.control.takeOver(space)
    const waits = Promise.all([attempt(terminal, 'waitForControl'), attempt(agent, 'waitForControl')])
    gate.control.claim(space)
    gate.control.handBack(space)
    await waits
    const callers = [terminal, agent, connect('terminal')]
    expect(await Promise.all(callers.map((caller) => attempt(caller, 'reload')))).toEqual(['ok', DENIED, DENIED])
  })

  it("stops a command before its next input, and pauses a Hand's, which is done once", async () => {
    fakeTime()
    const { gate, connect, attempt, handle } = rig()
    const clicks: unknown[] = []
    handle('click', async ({ target }, { deadline }) => {
      await deadline.sleep(100)
      deadline.check()
      clicks.push(target)
    })
    const terminal = connect('terminal')
    const hand = await gate.confine(terminal, HAND)
    const tries = [attempt(terminal, 'click', { target: 'script' }), attempt(hand, 'click', { target: 'under way' })]
    gate.control.takeOver(hand.cursor.space)
    tries.push(attempt(hand, 'click', { target: 'later' }))
    await vi.advanceTimersByTimeAsync(3_600_000)
    expect(clicks).toEqual([])
    gate.control.handBack(hand.cursor.space)
    await vi.advanceTimersByTimeAsync(200)
    expect(await Promise.all(tries)).toEqual([TAKEN, 'ok', 'ok'])
    expect(clicks.toSorted()).toEqual(['later', 'under way'])
  })
})

describe('a hand-off', () => {
  const message = 'Enter the code'

  it('calls the person, and gives back what the caller had, though the Space is now theirs', async () => {
    const { gate, connect, attempt } = rig({ approve: 'none' })
    const agent = connect('agent', undefined, 'Helper')
    const called = gate.control.events.next('handOff')
    const handingOff = attempt(agent, 'handOffTaskSpace', { message })
    expect(await called).toMatchObject([{ space: { name: 'agent' }, handOff: { message, who: { name: 'Helper' } } }])
    expect(await attempt(agent, 'snapshotText')).toBe(TAKEN)
    gate.control.claim(agent.cursor.space)
    gate.control.handBack(agent.cursor.space)
    expect(await handingOff).toBe('ok')
    expect(await attempt(connect('agent', undefined, 'Helper'), 'js', { source: '1' })).toBe('ok')
    expect(await attempt(connect('agent', undefined, 'Stranger'), 'snapshotText')).toBe(DENIED)
  })

  it('gives a guest no more than it had', async () => {
    const { gate, spaces, connect, attempt, answer } = rig()
    const bank = spaces.create('bank', 'person')
    const agent = connect('agent', 'bank')
    const handingOff = attempt(agent, 'handOffTaskSpace', { message })
    await answer('job').then(settled)
    gate.control.handBack(bank)
    expect([await handingOff, gate.grants.list()]).toMatchObject(['ok', [{ ask: { level: 'use' }, lasts: 'job' }]])
  })

  it('fails at once with nobody there, and when the person declines', async () => {
    const headless = rig({ headless: true, approve: 'all' })
    await expect(headless.dispatcher.call(headless.connect('agent'), 'handOffTaskSpace', { message })).rejects.toThrow(
      'headless',
    )
    const { gate, connect, attempt } = rig()
    const agent = connect('agent')
    const handingOff = attempt(agent, 'handOffTaskSpace', { message })
    gate.control.decline(agent.cursor.space)
    expect([await handingOff, gate.control.list()]).toEqual([DENIED, []])
  })

  it('is withdrawn when its caller leaves, though a person who has come keeps the Space', async () => {
    const { gate, connect, attempt } = rig()
    const callers = [connect('agent', 'unseen'), connect('agent', 'attended')]
    const handingOff = Promise.all(callers.map((caller) => attempt(caller, 'handOffTaskSpace', { message })))
    gate.control.claim(gate.spaces.get('attended'))
    for (const caller of callers) caller.leave()
    expect(await handingOff).toEqual(['cancelled', 'cancelled'])
    expect(gate.control.list()).toMatchObject([{ space: { name: 'attended' }, handOff: undefined }])
  })
})
