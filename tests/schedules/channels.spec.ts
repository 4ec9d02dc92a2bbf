import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { SMTPServer } from 'smtp-server'
import { expect, test } from '../support/fixtures.ts'

test("a test goes by mail and by the app's own HTTP, and fails unless it was taken", async ({ hand, serve }) => {
  const seen: string[] = []
  const { base } = await serve({
    '/ding': async (request, response) => {
      seen.push(`${request.headers.authorization} ${await text(request)}`)
      response.end('{"errcode":0}')
    },
    '/moved': (_, response) => response.writeHead(302, { location: '/ding' }).end(),
  })
  const mail = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _, done) => void text(stream).then((raw) => (seen.push(raw), done())),
  })
  await once(mail.listen(0, '127.0.0.1'), 'listening')
  const smtp = { host: '127.0.0.1', port: (mail.server.address() as AddressInfo).port }
  const send = async (input: object) => (await hand.cli(['channel', 'test'], { input })).stderr

  expect(await send({ dingtalk: `${base.replace('//', '//ada:pw@')}/ding` })).toBe('')
  expect(await send({ email: 'ada@shop.test', smtp })).toBe('')
  expect(await send({ webhook: `${base}/moved` })).toMatch(/not delivered.*redirect/i)
  mail.close()
  expect(seen).toEqual([
    expect.stringMatching(/^Basic YWRhOnB3 .*A test from Browser Hand/),
    expect.stringContaining('Subject: A test from Browser Hand'),
  ])
})
