import { existsSync } from 'node:fs'
import { expect, test } from '../support/fixtures.ts'
import { addMonitor, checksOf, gist, json, reply, tell } from './support.ts'

const below = (value: number) => ({ selector: '#p', checkCondition: { type: 'below', value } })
const price = (html: string, lang = 'en'): string => `<html lang="${lang}"><h1>Mug</h1><div id="p">${html}</div>`

test('each condition alerts when it becomes true', async ({ hand, serve }) => {
  const [found, expected] = await tell(
    { hand, serve },
    {
      contains: [
        { checkCondition: { type: 'contains', text: 'in stock' } },
        ['<p>In <b>Stock</b></p>', 'baseline!'],
        ['<p>In stock, hurry</p>', 'changed'],
        ['<p>Sold out</p><p hidden>In stock</p>', 'changed'],
        ['<p>In stock</p>', 'changed!'],
      ],
      missing: [
        { checkCondition: { type: 'missing', text: '缺货' } },
        ['<p>暂时缺货</p>', 'baseline'],
        [['<p>Busy</p>', 503], 'failed'],
        ['<p>现货</p>', 'changed!'],
      ],
      prices: [
        below(20),
        [price('<s>$19.00</s> $25<sup>50</sup>'), 'baseline 25.5'],
        [
          price('<b style="text-decoration: line-through">$30</b> <b>$19</b><i style="font-size: 50%">99</i>'),
          'changed! 19.99',
        ],
        [price('1.249 €', ''), 'failed'],
        [price('Call us'), 'failed'],
        [price('$18'), 'changed 18'],
      ],
      js: [
        { checkCondition: { type: 'js', source: 'return window.stock > 2' } },
        ['<p>Shop</p><script>stock = 1</script>', 'baseline false'],
        ['<p>Shop</p>', 'unchanged false'],
        ['<p>Shop</p><script>stock = 3</script>', 'changed! true'],
      ],
      json: [
        { ignore: ['meta.time', 'items.*.seen'] },
        [json({ a: 1, items: [{ seen: 1 }], meta: { time: 1 } }), 'baseline'],
        [json({ meta: { time: 2 }, items: [{ seen: 2 }], a: 1 }), 'unchanged'],
        [['{"a": 1, "ite', 200, { 'content-type': 'application/json' }], 'failed'],
        [json({ a: 2, items: [{}], meta: {} }), 'changed!'],
      ],
      'a number in JSON': [
        { selector: '$.rates[0].eur', checkCondition: { type: 'above', value: 1.3 } },
        [json({ rates: [{ eur: 1.299 }] }), 'baseline 1.299'],
        [json({ error: 'later' }), 'failed'],
        [json({ rates: [{ eur: '1.301' }] }), 'changed! 1.301'],
      ],
      steps: [
        { steps: [{ action: 'click', target: 'text=More' }], selector: 'p' },
        [`<button onclick="p.hidden = false">More</button><p id="p" hidden>One</p>`, 'baseline'],
        [`<button onclick="p.hidden = false">More</button><p id="p" hidden>Two</p>`, 'changed!'],
      ],
    },
  )
  expect(found).toEqual(expected)
})

test('only what a person would call a change is one', async ({ hand, serve }) => {
  const shadow = (text: string, noise: number): string =>
    `<x-card><template shadowrootmode="open"><p>${text}</p><i>${noise}</i></template></x-card>`
  const late = (text: string, ms: number): string =>
    `<h1>Orders</h1><p id="p">0 open</p><script>setTimeout(() => p.textContent = '${text}', ${ms})</script>`
  const fetching = `<h1>Orders</h1><p id="p"></p>
    <script>fetch('/api').then((r) => r.json()).then((n) => p.textContent = n + ' open', () => p.textContent = 'None')</script>`
  const cached = (text: string): [string, number, Record<string, string>] => [
    text,
    200,
    { 'cache-control': 'max-age=3600' },
  ]
  const [found, expected] = await tell(
    { hand, serve },
    {
      'ticking times': [
        {},
        ['<p>Paid 3 minutes ago，刚刚</p>', 'baseline'],
        ['<p>Paid an hour ago，5 分钟前</p>', 'unchanged'],
        ['<p>Sent an hour ago，5 分钟前</p>', 'changed!'],
      ],
      'shadow roots and frames': [
        { ignore: ['i'] },
        [{ '/': `${shadow('A', 1)}<iframe src="/f"></iframe>`, '/f': 'In <i>1</i>' }, 'baseline'],
        [{ '/': `${shadow('A', 2)}<iframe src="/f"></iframe>`, '/f': 'In <i>2</i>' }, 'unchanged'],
        [{ '/': `${shadow('A', 2)}<iframe src="/f"></iframe>`, '/f': 'Out' }, 'changed!'],
        [{ '/': `${shadow('B', 2)}<iframe src="/f"></iframe>`, '/f': 'Out' }, 'changed!'],
      ],
      'late content': [{}, [late('3 open', 0), 'baseline'], [late('3 open', 300), 'unchanged']],
      'a failed data request': [
        {},
        [{ '/': fetching, '/api': ['Down', 500] }, 'failed'],
        [{ '/': fetching, '/api': json(3) }, 'baseline'],
        [{ '/': fetching, '/api': ['Down', 500] }, 'failed'],
        [{ '/': fetching, '/api': json(3) }, 'unchanged'],
      ],
      'a request that always fails': [
        {},
        [`<p>One</p><script>fetch('/gone')</script>`, 'baseline'],
        [`<p>Two</p><script>fetch('/gone')</script>`, 'changed!'],
      ],
      'pages that stand in for the site': [
        {},
        ['<h1>Orders</h1><p>3 open</p>', 'baseline'],
        ['<h1>Down for maintenance</h1>', 'failed'],
        ['<h1>系统维护中，请稍后再试</h1>', 'failed'],
        ['<title>Just a moment...</title><p>One more step</p>', 'failed'],
        ['<h1>Orders</h1><p>Loading…</p>', 'failed'],
        ['<h1>Orders</h1><div class="skeleton" style="height: 20px"></div>', 'failed'],
        ['<h1>Orders</h1><p>3 open</p><p>We are down for maintenance on Sunday.</p>', 'changed!'],
      ],
      'a missing part': [
        { selector: '#p' },
        [price('$5'), 'baseline 5'],
        ['<h1>Mug</h1>', 'failed'],
        [price('$5'), 'unchanged 5'],
      ],
      'a value that is cleared': [{ selector: '#p' }, [price('Ann'), 'baseline'], [price('—'), 'changed!']],
      caches: [{}, [cached('<p>One</p>'), 'baseline'], [cached('<p>Two</p>'), 'changed!']],
      'an address with a hash': [{ url: '{BASE}/#/orders' }, ['<p>One</p>', 'baseline'], ['<p>Two</p>', 'changed!']],
      'a pattern that never ends': [{ ignoreText: ['(a+)+$'] }, [`<p>${'a'.repeat(60)}!</p>`, 'failed']],
    },
  )
  expect(found).toEqual(expected)
})

test('a visual check adds small changes up, and keeps its pictures', async ({ hand, serve }) => {
  const page = (width: number, advert = 'red'): string => `<body style="margin: 0">
    <div style="height: 72px; width: ${width}%; background: navy"></div><aside style="height: 300px; background: ${advert}"></aside>`
  const input = { checkCondition: { type: 'visual', percent: 2 }, ignore: ['aside'] }
  const seen: boolean[] = []
  const versions = [page(10), page(10, 'green'), '<div style="height: 100vh"></div>', page(25), page(40)]
  const checks = await checksOf({ hand, serve }, input, versions, ({ pictures = {} }) =>
    seen.push(...Object.values<string>(pictures).map((path) => existsSync(path))),
  )
  expect(checks.map((check) => [gist(check), check.percent])).toEqual([
    ['baseline', undefined],
    ['unchanged', 0],
    ['failed', undefined],
    ['unchanged', 1.5],
    ['changed!', 3],
  ])
  expect(seen).toEqual([true, true, true])
  expect(existsSync(checks.at(-1)?.pictures?.after ?? '')).toBe(false)
})

test('a page that breaks off is a failure', async ({ hand, serve }) => {
  let breaks = false
  const { base } = await serve({
    '/'(_, response) {
      if (!breaks) return reply(response, '<p>One<p>Two')
      response.writeHead(200, { 'content-type': 'text/html', 'content-length': 500 })
      response.write('<p>One', () => response.destroy())
    },
  })
  const { id, check } = await addMonitor(hand, { url: base })
  await hand.must(['monitor', 'pause', id])
  await check()
  breaks = true
  expect(await check()).toMatchObject({ status: 'failed', error: { code: 'navigation_failed' } })
  breaks = false
  expect(gist(await check())).toBe('unchanged')
  await hand.must(['monitor', 'remove', id])
})
