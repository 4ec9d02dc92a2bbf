import type { Routes } from '../support/serve.ts'
import { expect, test } from './fixtures.ts'

/** A page that runs what the test gives `change`, and tells its server of each `did`. */
function backOffice(body: string) {
  const done: string[] = []
  const changes: string[] = []
  const script = `<script>
    var did = (what) => fetch('/did?' + what)
    setInterval(async () => (0, eval)(await (await fetch('/change')).text()), 30)
  </script>`
  const routes: Routes = {
    '/': script + body,
    '/frame': `<button onclick="fetch('/did?paid')">Pay</button>`,
    '/change': (_, response) => response.end(changes.shift()),
    '/did': ({ url = '' }, response) => response.end(void done.push(url.slice('/did?'.length))),
  }
  const change = async (source: string): Promise<void> => {
    changes.push(`${source}; did('changed')`)
    await expect.poll(() => done).toContain('changed')
    done.length = 0
  }
  return { routes, done, change }
}

const row = (name: string): string => `<tr><td>${name}<td><button onclick="did('${name}')">Delete</button>`

const CHANGES = {
  'the amount around a frame': {
    body: '<p id="total">Total 9.00</p><iframe src="{OTHER}/frame"></iframe>',
    act: `await click('text=Pay')`,
    change: `total.textContent = 'Total 900.00'`,
  },
  'the row': {
    body: `<table>${row('Ada')}${row('Bo')}</table>`,
    act: `await click('tr:first-child button')`,
    change: `document.querySelector('tbody').append(document.querySelector('tr'))`,
  },
  'the address in a field': {
    body: `<form onsubmit="did('sent'); return false"><input id="to" value="ada"><button>Send</button></form>`,
    act: `await click('#to'); await pressKey('Enter')`,
    change: `to.value = 'everyone'`,
  },
}

for (const [what, { body, act, change: source }] of Object.entries(CHANGES)) {
  test(`the person is asked again when ${what} has changed`, async ({ desk, serve }) => {
    const { routes, done, change } = backOffice(body)
    const { base } = await serve(routes)
    const run = desk.hand.cli(['run', '-'], { stdin: `await gotoAndWait('${base}'); ${act}` })
    await desk.review()
    await change(source)
    await desk.answer('Allow once')
    await desk.answer('Deny')
    expect((await run).stderr).toContain('the person denied it')
    expect(done).toEqual([])
  })
}

test('one answer serves a page that only ticks, redraws and asks whether one is sure', async ({ desk, serve }) => {
  const { routes, done, change } = backOffice(`<p id="clock">Held for 09:59</p>
    <main><button onclick="confirm('Delete this order?') && did('deleted')">Delete</button></main>`)
  const { base } = await serve(routes)
  const run = desk.hand.run(`await gotoAndWait('${base}'); await click('button'); await handleDialog()`)
  await desk.review()
  await change(`clock.textContent = 'Held for 09:41'; document.querySelector('main').innerHTML += ''`)
  await desk.answer('Allow once')
  await run
  await expect.poll(() => done).toEqual(['deleted'])
})
