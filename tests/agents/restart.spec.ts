import { Hand } from '../support/hand.ts'
import { expect, test } from './agent.ts'

test('the server starts the app, and after a restart goes on in its Space and tab', async ({ connectAgent, serve }) => {
  const { base } = await serve({ '/mine': '<button>Mine</button>', '/theirs': 'Theirs' })
  const hand = new Hand()
  try {
    const agent = await connectAgent(hand)
    await agent.run(`await useOrCreateTaskSpace('research'); await gotoAndWait('${base}/mine'); await snapshotText()`)
    await hand.must(['open', `${base}/theirs`], { space: 'research' })
    await hand.must(['restart'])
    const { content } = await agent.call('snapshot')
    expect(content).toMatchObject([
      { text: expect.stringContaining('"Mine"') },
      { text: expect.stringContaining('restarted') },
      {},
    ])

    await agent.run(`await useOrCreateTaskSpace('private', { ephemeral: true })`)
    await hand.stop()
    await expect(agent.say('open', { url: `${base}/mine` })).rejects.toThrow(
      'Space "private" did not outlast the restart',
    )
    expect(await agent.run('return (await listTaskSpaces()).map(({ name }) => name)')).not.toContain('private')
  } finally {
    await hand.dispose()
  }
})

test('after a restart, an old ref and a lost Space lead to no other element or tab', async ({
  connectAgent,
  serve,
  startHand,
}) => {
  const { base } = await serve({
    '/': '<button>First</button>',
    '/list': '<button>Keep</button><button onclick="document.title = `deleted`">Delete</button>',
    '/form': '<input>',
  })
  const hand = await startHand()
  const [keeper, lost] = [await connectAgent(hand), await connectAgent(hand)]
  await keeper.run(`await useOrCreateTaskSpace('list')`)
  await keeper.say('open', { url: base })
  expect(await keeper.say('open', { url: `${base}/list` })).toContain('@1 [button] "Keep"')
  await lost.say('open', { url: `${base}/form` })
  await lost.run(`await useOrCreateTaskSpace('private', { ephemeral: true })`)
  await hand.must(['restart'])

  // A model sends both before it has read either answer.
  await keeper.say('wait_for_text', { text: 'Keep' })
  await expect(keeper.say('click', { target: '@1' })).rejects.toThrow('stale_ref')
  expect(await keeper.say('snapshot')).not.toContain('deleted')
  await keeper.say('click', { target: '@0' })

  await expect(lost.say('open', { url: base })).rejects.toThrow('did not outlast')
  // This also starts the new tab's process, for which the short timeout below leaves no time.
  expect(await lost.say('snapshot')).toContain('Page: about:blank')
  await expect(lost.say('fill', { target: 'input', text: 'secret', timeout: 1 })).rejects.toThrow('element_not_found')
})

test('a call that the end of the app cuts off fails, and is not sent again', async ({
  connectAgent,
  serve,
  startHand,
}) => {
  const asked = Promise.withResolvers<void>()
  let orders = 0
  const { base } = await serve({
    '/': '<form method=post action=/order><button>Order</button></form>',
    '/order': () => void (orders++, asked.resolve()),
  })
  const hand = await startHand()
  const agent = await connectAgent(hand)
  await agent.say('open', { url: base })
  const clicking = agent.say('click', { target: 'button' }).catch(String)
  await asked.promise
  await hand.kill()
  expect(await clicking).toMatch(/browser_not_available: [^]*Check what was done/)
  expect(await agent.say('open', { url: base })).toContain('"Order"')
  expect(orders).toBe(1)
})
