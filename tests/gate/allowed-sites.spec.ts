import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { test as withAgent } from '../agents/agent.ts'
import { expect, test } from './strict.ts'

/** A site that is on no list, and keeps the path of each request that reaches it. */
async function outsider(): Promise<{ url: string; heard: string[] } & Disposable> {
  const heard: string[] = []
  const server = createServer((request, response) => {
    heard.push(request.url ?? '')
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/html' }).end('Outside')
  })
  server.on('upgrade', (request, socket) => void (heard.push(request.url ?? ''), socket.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://localhost:${(server.address() as AddressInfo).port}`
  return { url, heard, [Symbol.dispose]: () => server.close().closeAllConnections() }
}

test('no command leaves the allowed sites', async ({ hand, visit }) => {
  using outside = await outsider()
  const { url } = outside
  expect(await hand.json(['space', 'allow', 'HTTP://127.0.0.1/orders?a=1,2', '*.例子.中国'])).toEqual({
    sites: ['127.0.0.1', 'xn--fsqu00a.xn--fiqs8s'],
  })
  const failures = await visit<{ code: string; message: string }[]>(
    {
      '/': `<a id="link" href="${url}/link">a</a> <a id="popup" href="${url}/popup" target="_blank">b</a>
        <a id="file" href="/away" download>c</a> <form action="${url}/form" method="post"><button>Go</button></form>`,
      '/away': (_, response) => response.writeHead(302, { location: `${url}/redirect` }).end(),
    },
    `const failures = []
    for (const attempt of [
      () => gotoAndWait('${url}/goto'), () => gotoAndWait(BASE + '/away'), () => newTab('${url}/tab'),
      () => httpGet('${url}/get'), () => httpGet(BASE + '/away'),
      () => click('#link'), () => click('#popup'), () => click('button'),
    ]) {
      failures.push(await failure(attempt()))
      await gotoAndWait(BASE)
    }
    await failure(download('#file', TMP, { timeout: 0.5 }))
    await gotoAndWait(BASE)
    const frameId = (await cdp('Page.getFrameTree')).frameTree.frame.id
    await cdp('Network.loadNetworkResource', { frameId, url: BASE + '/away', options: { disableCache: true, includeCredentials: true } })
    await failure(cdp('Page.navigate', { url: '${url}/cdp' }))
    return failures`,
  )
  expect(failures).toEqual(
    failures.map(() =>
      expect.objectContaining({
        code: 'permission_denied',
        message: expect.stringContaining(`${url}: it is not among`),
      }),
    ),
  )
  expect(outside.heard).toEqual([])
  expect(await hand.json(['space', 'sites'])).toMatchObject({ blocked: [new URL(url).host] })
})

test('no page leaves them, from the moment that they are set', async ({ hand, serve }) => {
  using outside = await outsider()
  const { url, heard } = outside
  const reach = (path: string): string => `Promise.allSettled([
    fetch('${url}/${path}'),
    new Promise((resolve) => (new WebSocket('${url.replace('http', 'ws')}/${path}-socket').onclose = resolve)),
  ])`
  const script = (body: string) => (_: unknown, response: ServerResponse) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(body)
  const { base } = await serve({
    '/': 'Home',
    '/worker': script(`${reach('worker')}.then(() => postMessage(0))`),
    '/shared': script(`onconnect = ({ ports }) => ${reach('shared')}.then(() => ports[0].postMessage(0))`),
    '/service': script(`onmessage = ({ source }) => ${reach('service')}.then(() => source.postMessage(0))`),
  })
  const reachAll = `
    const loaded = (tag) => new Promise((resolve) => {
      document.body.append(Object.assign(document.createElement(tag), { src: '${url}/' + tag + Math.random(), onload: resolve, onerror: resolve }))
    })
    const answered = (port) => new Promise((resolve) => (port.onmessage = resolve))
    navigator.sendBeacon('${url}/beacon')
    await navigator.serviceWorker.register('/service')
    ;(await navigator.serviceWorker.ready).active.postMessage(0)
    await Promise.all([${reach('page')}, loaded('img'), loaded('script'), loaded('iframe'), answered(navigator.serviceWorker),
      answered(new Worker('/worker')), answered(new SharedWorker('/shared').port)])
    document.querySelector('iframe').remove()`
  const tryAll = (): Promise<unknown> => hand.run(`await js(${JSON.stringify(reachAll)})`)

  await hand.must(['open', base])
  await tryAll()
  await expect.poll(() => heard.length).toBe(12)
  heard.length = 0
  await hand.must(['space', 'allow', '127.0.0.1'])
  await tryAll()
  expect(heard).toEqual([])
  await hand.must(['space', 'allow', '*'])
  expect(await hand.must(['open', url])).toContain('200')
})

withAgent(
  'a list outlives a restart, goes with a fork, and no agent widens it',
  async ({ startHand, connectAgent }) => {
    const hand = await startHand()
    const agent = await connectAgent(hand)
    await agent.run(`await useOrCreateTaskSpace('shop')`)
    await hand.must(['space', 'allow', 'shop.test', '--name', 'shop'])
    expect(await agent.run(`await forkTaskSpace('shop', 'copy'); return typeof setAllowedSites`)).toBe('undefined')
    await hand.must(['restart'])
    const { stderr } = await hand.cli(['open', 'http://127.0.0.1:1/'], { space: 'copy' })
    expect(stderr).toContain('permission_denied')
    expect((await hand.cli(['space', 'allow', ''], { space: 'copy' })).code).not.toBe(0)
    expect(await hand.json(['space', 'sites', 'copy'])).toMatchObject({ sites: ['shop.test'] })
  },
)
