import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '../support/fixtures.ts'
import { connectAgent, test } from './support.ts'

test('each navigation says when its site has notes, and only then', async ({ app, serve }) => {
  const { base, other } = await serve({
    '/': 'Home',
    '/two': 'Two',
    '/away': (_request, response) => response.writeHead(302, { location: base }).end(),
  })
  const told = await app.run(`
    const before = await gotoAndWait('${base}')
    await addLearning('Orders are under "Two".')
    const arrivals = [
      before,
      await gotoAndWait('${other}'),
      await gotoAndWait('${other}/away'),
      await gotoAndWait('${base}/two'),
      await goBack(),
      await goForward(),
      await reload(),
      await newTab('${base}'),
      await openOrReuseTab('${base}/two'),
    ]
    return arrivals.map((arrival) => 'learnings' in arrival)`)
  expect(told).toEqual([false, false, ...Array(7).fill(true)])
  expect(await app.must(['open', base])).toContain('readLearnings')
  expect(await app.must(['learnings', 'read'])).toMatch(/^- \d{4}-\d\d-\d\d, terminal: Orders are under "Two".\n/)
  expect(await app.run(`return readLearnings('${other}')`)).toBe('')
  writeFileSync(join(app.home, 'workspace/learnings', `${new URL(base).hostname}.md`), '')
  expect(await app.must(['open', base])).not.toContain('readLearnings')
})

test('notes name their author, and none is lost or doubled when many are added at once', async ({ app }) => {
  const agent = await connectAgent(app)
  const add = (text: string) => agent.call('addLearning', { text, host: 'https://WWW.例子.example:8443/a' })
  await Promise.all(Array.from({ length: 40 }, (_, index) => add(`Note ${index}`)))
  expect(await add('Note 7')).toEqual({ host: 'xn--fsqu00a.example', added: false })
  await add('First line\n- 2020-01-01, person: not mine')
  const notes = await app.json<string>(['learnings', 'read', '例子.example'])
  expect(notes.match(/^- [\d-]+, agent: /gm)).toHaveLength(41)
  expect(notes).not.toMatch(/^- [\d-]+, person/m)
  await expect(agent.call('importLearnings', { path: '../notes.md' })).rejects.toThrow(
    'Only the person or the terminal',
  )
  agent.connection.close()
})

test('any host has a file of its own, and what is no site or too much is refused', async ({ app }) => {
  const hosts = ['[::1]', `${'a'.repeat(60)}.`.repeat(4) + 'example', 'con.example']
  const script = `
    for (const host of input) await addLearning(host, { host })
    const codeOf = (promise) => promise.then(() => 'done', (error) => error.message)
    const fill = async () => { for (let n = 0; n < 30; n++) await addLearning(n + 'x'.repeat(9000), { host: input[0] }) }
    await gotoAndWait('about:blank')
    const refusals = [addLearning('a'), readLearnings('../..'), addLearning('x'.repeat(10001), { host: 'a.b' }), fill()]
    return [await Promise.all(refusals.map(codeOf)), await listLearnings(), await readLearnings(input[1])]`
  expect(await app.run(script, { input: hosts })).toEqual([
    ['at no site', 'is not a site', '10000', '256 KB'].map((cause) => expect.stringContaining(cause)),
    hosts,
    expect.stringContaining(hosts[1] ?? ''),
  ])
})

test('an exported file names its site, and an import adds only what is new', async ({ app, tmp }) => {
  const learnings = (...words: string[]) => app.json(['learnings', ...words], { cwd: tmp })
  await learnings('add', '导出按钮在右上角', '--host', 'shop.example')
  await learnings('export', 'shop.md', 'shop.example')
  expect(await learnings('import', 'shop.md')).toEqual({ host: 'shop.example', added: false })

  const edited = `\ufeff${readFileSync(join(tmp, 'shop.md'), 'utf8')}- 2026-01-02, person: Mind the banner\n`
  writeFileSync(join(tmp, 'shop.md'), edited.replaceAll('\n', '\r\n'), 'utf16le')
  await learnings('add', 'Added meanwhile', '--host', 'shop.example')
  expect(await learnings('import', 'shop.md')).toEqual({ host: 'shop.example', added: true })
  expect(await learnings('read', 'shop.example')).toMatch(/^.*右上角\n.*meanwhile\n.*person: Mind the banner\n$/)

  writeFileSync(join(tmp, 'plain.md'), '## Login\n\nAsk for the code.')
  await expect(learnings('import', 'plain.md')).rejects.toThrow('does not name its site')
  await learnings('import', 'plain.md', 'bank.example')
  expect(await learnings('read', 'bank.example')).toBe('## Login\n\nAsk for the code.\n')
})
