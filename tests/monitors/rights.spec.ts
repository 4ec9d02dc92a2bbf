import { expect, test } from '../agents/agent.ts'
import { addMonitor } from './support.ts'

test("an agent neither sees another's monitors nor saves one unasked", async ({ startHand, serve, connectAgent }) => {
  const [{ base }, hand] = await Promise.all([serve({ '/': '<p>Private</p>' }), startHand(['--approve=none'])])
  const { id } = await addMonitor(hand, { url: base, name: 'Payroll' })
  const agent = await connectAgent(hand)
  const answers = await agent.run(`
    const tell = (work) => work.catch(({ code }) => code)
    return [
      await listMonitors(),
      await pauseMonitor(undefined, { all: true }),
      await tell(monitorHistory('${id}')),
      await tell(showMonitor('Payroll')),
      await tell(addMonitor('${base}', { notify: [{ webhook: '${base}/hook' }] })),
      (await previewMonitor('${base}')).text,
    ]`)
  expect(answers).toEqual([[], [], 'permission_denied', 'invalid_input', 'permission_denied', 'Private'])
  expect(await hand.json(['monitor', 'list'])).toMatchObject([{ id, paused: false }])
})
