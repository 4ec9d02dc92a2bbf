import type { TaskVersion } from '../../src/shared/saved-tasks.ts'
import { expect, test } from '../agents/agent.ts'
import { addSchedule, RARELY } from '../schedules/support.ts'
import { form, noting, play, save, stepsOf } from './support.ts'

test("an agent's tool calls become a task, and its next job another", async ({ hand, agent, serve }) => {
  const posted: string[] = []
  const { base } = await serve({
    ...noting(posted),
    '/': form('<label>Guest <input name="a"></label><button>Book</button>'),
  })
  for (const [id, text] of Object.entries({ first: 'Ada', second: 'Bob' })) {
    await agent.say('open', { url: base })
    const [field, button] = (await agent.say('snapshot')).match(/@\d+/g) ?? []
    await agent.say('fill', { target: field, text })
    await agent.call('click', { target: '#absent', timeout: 0 })
    await agent.say('click', { target: button })
    const { steps } = await agent.run<{ steps: string[] }>(
      `return saveAsTemplate('${id}', { params: { who: '${text}' } })`,
    )
    expect(steps).toEqual([`gotoAndWait "${base}"`, 'fillInput textbox "Guest" "{{who}}"', 'click button "Book"'])
  }
  await play(hand, 'second', { who: 'Eve' })
  expect(posted).toEqual(['Ada', 'Bob', 'Eve'])
})

test('what was approved is what runs, and versions outlive a kill', async ({ startHand, connectAgent, serve }) => {
  const posted: string[] = []
  const buttons = ['Keep', 'Other', 'Delete'].map((name) => `<button name="do" value="${name}">${name}</button>`)
  const { base } = await serve({ ...noting(posted), '/': form(buttons.join('')) })
  const pressing = (name: string) => ({
    id: 'job',
    steps: [
      { action: 'gotoAndWait', url: base },
      { action: 'click', target: { signs: { role: 'button', tag: 'button', name } } },
    ],
  })
  const hand = await startHand([])
  const agent = await connectAgent(hand)
  await save(hand, pressing('Keep'))
  const id = await addSchedule(hand, { template: 'job', input: {}, ...RARELY })
  await expect(agent.run(`await saveTask(${JSON.stringify(pressing('Other'))})`)).rejects.toThrow('save the task "job"')
  await expect(agent.run(`await removeTask('job')`)).rejects.toThrow('delete the task "job"')

  await save(hand, pressing('Other'))
  expect((await hand.cli(['schedule', 'run', id])).stderr).toContain('permission_denied')
  await save(hand, pressing('Delete'))
  await expect(addSchedule(hand, { template: 'job', input: {}, ...RARELY })).rejects.toThrow('permission_denied')
  expect(posted).toEqual([])

  await hand.must(['task', 'restore', 'job', '1'])
  await hand.kill()
  await hand.start([])
  expect((await hand.json<TaskVersion[]>(['task', 'versions', 'job'])).map(({ version }) => version)).toEqual([
    4, 3, 2, 1,
  ])
  expect(await stepsOf(hand, 'job')).toEqual(pressing('Keep').steps)
  await hand.must(['schedule', 'run', id])
  expect(posted).toEqual(['Keep'])
})
