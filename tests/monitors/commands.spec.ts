import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { MonitorSummary, Preview } from '../../src/shared/monitor-checks.ts'
import { expect, test } from '../support/fixtures.ts'
import { addMonitor, type Check, gist, reply } from './support.ts'

test('a change is told, kept, exported and marked as read, and leaves the caller alone', async ({
  hand,
  serve,
  tmp,
}) => {
  let answer: [string, number] = ['<b>$20</b>', 200]
  const hooks: unknown[] = []
  const { base } = await serve({
    '/': (_request, response) => reply(response, answer),
    '/mine': '<p>Mine</p>',
    '/hook': (request, response) =>
      void text(request).then((body) => response.end(String(hooks.push(JSON.parse(body))))),
  })
  await hand.must(['open', `${base}/mine`])
  const { id, check } = await addMonitor(hand, {
    url: base,
    name: 'Mug',
    selector: 'b',
    notify: [{ webhook: `${base}/hook` }],
  })
  const runs = await hand.json<unknown[]>(['runs'])
  await check()
  answer = ['<b>$18</b>', 200]
  expect(
    (await Promise.all([check(), check()])).filter(({ alerted }) => alerted).map(({ checkId }) => checkId),
  ).toContain((await hand.json<Check>(['monitor', 'diff', id])).checkId)
  answer = ['Down', 500]
  for (let count = 0; count < 4; count++) await check()
  await expect
    .poll(() => hooks)
    .toMatchObject([
      { event: 'changed', title: 'Mug changed', text: '− $20\n+ $18', value: 18 },
      { event: 'failed', title: 'Mug has failed 3 times in a row' },
    ])
  expect(await hand.json(['runs'])).toHaveLength(runs.length)
  expect(await hand.must(['text'])).toBe('Mine\n')

  expect(await hand.json(['monitor', 'show', id])).toMatchObject({
    status: 'failed',
    unread: 2,
    value: 18,
    summary: '$20 → $18',
  })
  expect(await hand.json(['monitor', 'read', id])).toMatchObject([{ unread: 0 }])
  expect((await hand.json<{ value: number }[]>(['monitor', 'values', id])).slice(0, 1)).toMatchObject([{ value: 20 }])
  await hand.must(['monitor', 'export', id, join(tmp, 'history.csv')])
  expect(readFileSync(join(tmp, 'history.csv'), 'utf8')).toContain('changed,true,18,$20 → $18')

  answer = ['<b>$18</b> <i>left</i>', 200]
  await hand.must(['monitor', 'edit', id, '--cron', '0 9 1 1 *'])
  expect(gist(await check())).toBe('unchanged 18')
  await hand.must(['monitor', 'edit', id, '--selector', 'i'])
  expect(gist(await check())).toBe('baseline')
  expect(await hand.json(['space', 'complete'])).toEqual({ deleted: false })
  await hand.must(['monitor', 'remove', id])
  expect((await hand.cli(['monitor', 'check', id])).stderr).toContain('There is no monitor')
})

test('a preview offers to ignore what changes by itself, and that is enough', async ({ hand, serve }) => {
  let loads = 0
  const { base } = await serve({
    '/': (_request, response) =>
      reply(
        response,
        `<p>Open, ${++loads} viewing, 7 left</p><aside id="ad">${['Buy hats', 'Cheap flights'][loads % 2]}</aside><p>${loads} minutes ago</p>`,
      ),
  })
  const { noise, text: shown } = await hand.json<Preview>(['monitor', 'preview', base])
  expect(shown).toContain('7 left')
  expect(noise).toMatchObject([{ ignoreText: String.raw`\d[\d.,:/-]* viewing` }, { ignore: '#ad' }])
  const { id, check } = await addMonitor(hand, {
    url: base,
    ignoreText: [noise[0]?.ignoreText],
    ignore: [noise[1]?.ignore],
  })
  await check()
  expect(gist(await check())).toBe('unchanged')
  await hand.must(['monitor', 'remove', id])
})

test('a list of addresses is imported once, and bad settings save nothing', async ({ hand, serve, tmp }) => {
  const { base } = await serve({})
  const path = join(tmp, 'pages.csv')
  writeFileSync(path, `\uFEFFName;URL\r\nMug;${base}/mug\r\n\r\n茶壶;${base}/pot\r\n`)
  const { added } = await hand.json<{ added: MonitorSummary[] }>(['monitor', 'import', path, '--interval', '86400'])
  expect(added.map(({ name, url }) => [name, url])).toEqual([
    ['Mug', `${base}/mug`],
    ['茶壶', `${base}/pot`],
  ])
  expect(await hand.json(['monitor', 'import', path])).toMatchObject({ added: [], skipped: { length: 2 } })
  for (const { id } of added) await hand.must(['monitor', 'remove', id])

  const list = { itemSelector: 'li', fieldMappings: { name: 'b' }, key: 'name' }
  const refusals = Object.entries({
    'Did you mean name?': { list: { ...list, key: 'nmae' } },
    'name the column that holds the number': { list, checkCondition: { type: 'below', value: 1 } },
    'there is no step named tap': { steps: [{ action: 'tap' }] },
    'expected a regular expression': { ignoreText: ['('] },
    'not both': { cron: '0 9 * * *' },
  }).map(([cause, input]) => expect(addMonitor(hand, { url: base, ...input })).rejects.toThrow(cause))
  await Promise.all(refusals)
  expect((await hand.json<MonitorSummary[]>(['monitor', 'list'])).filter(({ space }) => space === hand.space)).toEqual(
    [],
  )
})
