/** Times each template through the built `hand` command, on a small and a large page served from loopback. */
import { writeHandFile } from '../hands/support.ts'
import { Hand, removeFolder, scratchFolder } from '../support/hand.ts'
import { serve } from '../support/serve.ts'
import { historyOf, PASSWORD, portal, reply, SIGN_IN_FORM } from './support.ts'

const ROUNDS = 3
const SIZES = { small: { rows: 10, images: 5, pages: 4 }, large: { rows: 5000, images: 300, pages: 4 } }

const repeat = (count: number, html: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => html(index)).join('')
// Other work on the machine only ever adds time.
const fastest = (values: number[]): number => Math.round(Math.min(...values))

const hand = await new Hand().start()
writeHandFile(hand, 'browser.local.toml', 'hand.rate_limit.max_requests = 1000')
const folder = scratchFolder()
const times: Record<string, Record<string, number>> = {}
try {
  for (const [size, { rows, images, pages }] of Object.entries(SIZES)) {
    const table = `<table>${repeat(rows, (row) => `<tr><td><a href="/next?${row}">Order ${row}</a><td>Ada<td><b>${row}.50</b>`)}</table>`
    const site = await serve({
      ...portal(SIGN_IN_FORM + table),
      '/list': `<h1>Orders</h1><form action="/next"><input name="who"><select><option>S<option>L</select><button>Go</button></form>${table}`,
      '/next': `<title>Next</title>${table}`,
      '/gallery': `<script></script>${repeat(images, (index) => `<img loading="lazy" width="300" height="200" src="/i.svg?${index}">`)}`,
      '/i.svg': (_request, response) =>
        reply(response, '<svg xmlns="http://www.w3.org/2000/svg"/>', 200, { 'content-type': 'image/svg+xml' }),
    })
    const url = `${site.base}/list`
    const actions = [{ action: 'readText', target: 'h1', as: 'heading' }]
    const fields = [
      { target: '[name=who]', value: 'Ada' },
      { target: 'select', value: 'L' },
    ]
    const inputs = {
      basic_navigate_screenshot: { url },
      basic_fill_form: { url, fields, submit: 'button' },
      basic_click_navigate: { url, selector: 'tr:first-child a' },
      scrape_text: { url, selectors: ['h1', 'b'] },
      scrape_list: { url, itemSelector: 'tr', fieldMappings: { name: 'a', link: 'a@href', total: 'b' } },
      scrape_images: { url: `${site.base}/gallery` },
      auto_login_action: {
        loginUrl: `${site.base}/login`,
        credentials: { username: 'ada', password: PASSWORD },
        actions,
      },
      auto_multi_page: { urls: Array.from({ length: pages }, (_, page) => `${url}?${page}`), actions },
    }
    for (const [id, given] of Object.entries(inputs)) {
      const commands: number[] = []
      for (let round = 0; round < ROUNDS; round++) {
        const space = id === 'auto_login_action' ? `${size} ${round}` : undefined
        const input = id === 'scrape_images' ? { ...given, savePath: `${folder}/${size}-${round}` } : given
        const startedAt = performance.now()
        await hand.must(['template', 'run', id], { input, space })
        commands.push(performance.now() - startedAt)
      }
      const runs = historyOf(hand).slice(-ROUNDS)
      const run = fastest(runs.map(({ startedAt, endedAt = NaN }) => endedAt - startedAt))
      times[id] = { ...times[id], [`${size}: run`]: run, [`${size}: command`]: fastest(commands) }
    }
    site.close()
  }
  console.table(times)
} finally {
  await hand.dispose()
  removeFolder(folder)
}
