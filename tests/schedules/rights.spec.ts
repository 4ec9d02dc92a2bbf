import { expect, test } from '../agents/agent.ts'
import { addSchedule, RARELY } from './support.ts'

test('what needs approval is not saved without it, and an agent knows only its own', async ({
  startHand,
  connectAgent,
}) => {
  const hand = await startHand([])
  const agent = await connectAgent(hand)
  const url = 'http://127.0.0.1:1/'
  const task = { template: 'scrape_text', input: { url, selectors: ['h1'] }, ...RARELY }
  const paying = { hand: 'browser', input: { url, actions: [{ action: 'click', target: 'text=Pay now' }] }, ...RARELY }
  await expect(addSchedule(hand, paying)).rejects.toThrow('permission_denied')

  await agent.run('await currentTab()')
  const { id } = await hand.json<{ id: string }>(['schedule', 'add'], {
    input: { ...paying, input: { url } },
    space: 'agent',
  })
  expect((await hand.cli(['schedule', 'edit', id], { input: { input: paying.input } })).stderr).toContain(
    'permission_denied',
  )
  expect(await hand.json(['schedule', 'show', id])).toMatchObject({ input: { url }, risky: [] })

  expect(await agent.run('return listSchedules()')).toEqual([])
  for (const helper of ['showSchedule', 'runSchedule', 'pauseSchedule', 'removeSchedule'])
    await expect(agent.run(`await ${helper}('${id}')`)).rejects.toThrow('There is no schedule')
  await expect(agent.run(`await addSchedule(${JSON.stringify(task)})`)).rejects.toThrow('approval to save')
  const watching = JSON.stringify({ ...RARELY, notify: [{ webhook: url }] })
  await expect(agent.run(`await addMonitor('${url}', ${watching})`)).rejects.toThrow('send what pages show')
  expect(await hand.json(['channel', 'list'])).toEqual([])
})
