import type { RequestListener } from 'node:http'
import { expect, test } from './visit.ts'

const answer =
  (status: number, headers = {}, body = ''): RequestListener =>
  (_request, response) =>
    response.writeHead(status, headers).end(body)
const slow =
  (html: string, ms = 400): RequestListener =>
  (_request, response) =>
    void setTimeout(() => response.setHeader('content-type', 'text/html').end(html), ms)
const hangUp: RequestListener = (request) => request.socket.destroy()

test('a load ends at the last document, and tells its status', async ({ visit }) => {
  const pages = {
    '/': 'Start',
    '/old': answer(302, { location: '/scripted' }),
    '/scripted': `<script>location.replace('/new')</script>`,
    '/new': slow('<title>New</title>Arrived'),
    '/empty': answer(500),
  }
  const script = `const brief = async (path) => { const { url, status, title } = await gotoAndWait(BASE + path); return [url.replace(BASE, ''), status, title] }
    return [await brief('/old'), await brief('/missing'), (await brief('/empty')).slice(0, 2), await brief('/new#part'), await brief('/new#other')]`
  expect(await visit(pages, script)).toEqual([
    ['/new', 200, 'New'],
    ['/missing', 404, ''],
    ['/empty', 500],
    ['/new#part', 200, 'New'],
    ['/new#other', 200, 'New'],
  ])
})

test('where no document comes the load fails, and the tab works on', async ({ visit }) => {
  const pages = {
    '/': 'Start',
    '/none': answer(204),
    '/cut': hangUp,
    '/never': () => {},
    '/loop': answer(302, { location: '/loop' }),
    '/file': answer(200, { 'content-disposition': 'attachment' }, 'a'),
  }
  const script = `const codes = []
    for (const path of ['/none', '/file', '/cut', '/loop']) codes.push(await codeOf(gotoAndWait(BASE + path)))
    await gotoAndWait(BASE); codes.push(await codeOf(gotoAndWait(BASE + '/never', BRIEF)), await codeOf(gotoAndWait('not a url')))
    return [codes, await readText()]`
  const failed = Array(4).fill('navigation_failed')
  expect(await visit(pages, script)).toEqual([[...failed, 'timeout', 'invalid_input'], 'Start'])
})

test('a click tells of the navigation that it set off, and of no other', async ({ visit }) => {
  const pages = {
    '/': `<a id="none" href="/none">Vote</a> <a id="mail" href="mailto:a@example.com">Mail</a> <a id="js" href="javascript:void 0">Js</a>
      <a id="kept" href="/next" onclick="return false">Kept</a> <button id="route" onclick="history.pushState(0, '', '/inbox')">Route</button>
      <button id="later" onclick="setTimeout(() => document.forms[0].submit())">Later</button> <form method="post" action="{OTHER}/next"></form>`,
    '/none': answer(204),
    '/next': slow('Results'),
  }
  const script = `const led = []
    for (const id of ['none', 'mail', 'js', 'kept', 'route', 'later']) led.push((await click('#' + id)).navigated?.url.replace(/.*\\//, '') ?? null)
    return [led, await js('document.body.innerText')]`
  expect(await visit(pages, script)).toEqual([[null, null, null, null, 'inbox', 'next'], 'Results'])
})

test('a click whose page never comes says that it was done', async ({ visit }) => {
  const pages = {
    '/': `<a id="cut" href="/cut">Cut</a> <a id="never" href="/never">Never</a>`,
    '/cut': hangUp,
    '/never': () => {},
  }
  const script = `const cut = await failure(click('#cut')); await gotoAndWait(BASE); const never = await failure(click('#never', BRIEF))
    await gotoAndWait(BASE); return [cut, never]`
  const done = expect.stringContaining('The action was done')
  expect(await visit(pages, script)).toMatchObject([
    { code: 'navigation_failed', message: done },
    { code: 'timeout', message: done },
  ])
})

test('back, forward and reload move through documents and routes', async ({ visit }) => {
  let loads = 0
  const pages = {
    '/': `<a href="{OTHER}/count">On</a>`,
    '/count': ((_request, response) =>
      response.setHeader('content-type', 'text/html').end(`Load ${++loads}`)) satisfies RequestListener,
  }
  const script = `const first = await codeOf(goBack()); await click('a'); await js('history.pushState(0, "", "/count?tab")')
    const paths = []
    for (const go of [goBack, goBack, goForward]) paths.push((await go()).url.replace(/.*\\//, '/'))
    const before = await readText(); await reload(); return [first, paths, before !== (await readText())]`
  expect(await visit(pages, script)).toEqual(['navigation_failed', ['/count', '/', '/count'], true])
})

test('waits end when their thing happens, and say what was missing', async ({ visit }) => {
  const pages = {
    '/': `<p id="busy">Busy</p> <button id="go" disabled>Go</button>
      <script>var start = async () => { busy.textContent = await (await fetch('/slow')).text(); go.disabled = false; setTimeout(() => (busy.hidden = true), 900) }</script>`,
    '/slow': slow('Ready', 700),
  }
  const script = `await js('void start()'); await waitForNetworkIdle(); const text = await js('busy.textContent')
    await waitForElement('#go', { state: 'enabled' }); await waitForElement('#busy', { state: 'hidden' })
    const isHidden = await js('busy.hidden')
    const inVain = [waitForText('Ready', BRIEF), waitForElement('#none', BRIEF), waitForElement('#go', { state: 'detached', ...BRIEF })]
    return [text, isHidden, ...(await Promise.all(inVain.map(codeOf)))]`
  expect(await visit(pages, script)).toEqual(['Ready', true, 'timeout', 'element_not_found', 'timeout'])
})

test('waitForLoad includes frames, and a pending image or stream holds up no action', async ({ visit }) => {
  const pages = {
    '/': `<iframe src="{OTHER}/slow"></iframe> <a href="/gallery">Gallery</a>`,
    '/slow': slow('Late frame', 1500),
    '/gallery': `<img src="/never"><button onclick="document.title = 'liked'">Like</button>`,
    '/never': () => {},
  }
  const script = `await waitForLoad(); const framed = (await lines())[0]; await click('a'); await click('button')
    return [framed, await js('document.title'), await codeOf(waitForLoad(BRIEF))]`
  expect(await visit(pages, script)).toEqual(['Late frame', 'liked', 'timeout'])
})
