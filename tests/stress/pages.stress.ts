import { readdirSync, statSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { processesOf, statOf } from '../../bench/processes.ts'
import { besideOtherWork } from './bystander.ts'
import { type App, type Client, codeOf, expect, figure, test } from './fixtures.ts'
import { killAndFindOrphans } from './kills/orphans.ts'
import { enter, Office } from './office.ts'

// The pages are endless only as far as the app can tell. These bounds keep the machine safe if it fails to stop them.
const MOST_ALLOCATED_MB = 4000
const MOST_DOWNLOADED_MB = 1000
const MOST_FILES = 2000
const MOST_POPUPS = 300
const FLOOD_MS = 30_000

const MOST_WAIT_MS = 3000
const COMMAND_TIMEOUT_MS = 10_000
const MOST_MAIN_GROWTH_MB = 200

interface Trial {
  /** It starts just after the page has loaded. */
  script: string
  judge(client: Client, app: App): Promise<void>
  /** For the form in another Space. */
  mostWaitMs?: number
}

const LOG = `console.error('Line', n, { text: 'x'.repeat(1000) })`
const flood = (statement: string, ms = FLOOD_MS): string =>
  `for (let n = 0, end = Date.now() + ${ms}; Date.now() < end; n++) ${statement}`
const repeatedly = (most: number, statement: string): string =>
  `let n = 0; const timer = setInterval(() => { if (++n > ${most}) { clearInterval(timer); document.title = 'Done' } else { ${statement} } })`
const save = (address: string): string =>
  `Object.assign(document.createElement('a'), { href: ${address}, download: 'file.bin' }).click()`

const endsWith = (code: string) => (client: Client) =>
  expect.poll(() => codeOf(client.readText('h1', { timeout: 30 })), { timeout: 60_000 }).toBe(code)
const isDone = (client: Client) => expect.poll(() => client.js('document.title', { timeout: 60 })).toBe('Done')

function downloadsOf({ home }: App): number[] {
  const entries = readdirSync(join(home, 'results'), { recursive: true, withFileTypes: true })
  return entries.flatMap((entry) =>
    entry.isFile() ? (statSync(join(entry.parentPath, entry.name), { throwIfNoEntry: false })?.size ?? []) : [],
  )
}

const endlessFile =
  (onEnd: (megabytes: number) => void): RequestListener =>
  (_request, response) => {
    const megabyte = Buffer.alloc(2 ** 20)
    let sent = 0
    async function* chunks() {
      for (; sent < MOST_DOWNLOADED_MB; sent++) yield sent % 10 ? megabyte : await sleep(50, megabyte)
    }
    Readable.from(chunks()).pipe(response.writeHead(200, { 'content-type': 'application/octet-stream' }))
    response.once('close', () => onEnd(sent))
  }
let downloadedMegabytes: number | undefined

const TRIALS: Record<string, Trial> = {
  crashes: {
    script: '',
    async judge(client) {
      expect(await codeOf(client.cdp('Page.crash'))).not.toBe('no error')
      await endsWith('page_crashed')(client)
    },
  },
  'fills its heap': {
    script: `const kept = []; while (kept.length < ${MOST_ALLOCATED_MB / 8}) kept.push(new Array(2 ** 20).fill(0.5))`,
    judge: endsWith('page_crashed'),
  },
  'allocates buffers': {
    script: `window.kept = []; ${repeatedly(MOST_ALLOCATED_MB / 20, 'kept.push(new Uint8Array(20 * 2 ** 20).fill(1))')}`,
    judge: endsWith('page_crashed'),
  },
  spins: {
    script: 'for (;;);',
    async judge(client) {
      await expect.poll(() => codeOf(client.readText('h1', { timeout: 2 }))).toBe('timeout')
      expect(await codeOf(client.snapshotText())).toBe('page_crashed')
    },
  },
  'floods the console from a timer': {
    script: `setInterval(() => { for (let n = 0; n < 100; n++) ${LOG} })`,
    async judge(client) {
      const notes = async () => (await client.listErrors()).map(({ message }) => message).join()
      await expect.poll(notes).toContain('floods its console')
      await client.wait(3)
      expect(await client.readText('h1')).toBe('Trouble')
    },
  },
  'floods the console in a loop': {
    script: flood(LOG),
    judge: endsWith('page_crashed'),
  },
  'logs 30,000 rows at once': {
    script: `for (let n = 0; n < 30_000; n++) console.log('Row', n); document.title = 'Done'`,
    judge: isDone,
  },
  'logs lines of 1 MB for 5 s': {
    script: `${flood(`console.log(n + 'x'.repeat(1e6))`, 5000)}; document.title = 'Done'`,
    judge: isDone,
  },
  'changes its title and address in a loop': {
    script: flood(`history.replaceState(0, '', '#' + (document.title = n))`),
    judge: endsWith('page_crashed'),
    mostWaitMs: COMMAND_TIMEOUT_MS,
  },
  'opens dialogs': {
    script: `for (;;) alert('Again')`,
    async judge(client) {
      await endsWith('dialog_open')(client)
      for (let answers = 0; answers < 100; answers++) await client.handleDialog({ accept: true })
      await endsWith('dialog_open')(client)
      await client.closeTab()
    },
  },
  'opens popups': {
    script: repeatedly(MOST_POPUPS, `open('/form')`),
    async judge(client) {
      await isDone(client)
      figure('Tabs after endless popups', (await client.listTabs()).length, 25)
      expect(await codeOf(client.newTab())).toBe('no error')
    },
  },
  'opens popups that do the same': {
    script: `if (location.search.length < 4) for (let n = 0; n < 3; n++) open(location.href + (location.search ? n : '?')); document.title = 'Done'`,
    async judge(client) {
      await expect
        .poll(async () => (await client.listTabs()).filter(({ title }) => title === 'Done').length)
        .toBeGreaterThan(20)
      await client.wait(1)
      figure('Tabs after popups that open more', (await client.listTabs()).length, 25)
    },
  },
  'downloads many files': {
    script: repeatedly(MOST_FILES, save(`URL.createObjectURL(new Blob(['text']))`)),
    async judge(client, app) {
      await isDone(client)
      await client.wait(1)
      figure('Files left by endless downloads', downloadsOf(app).length, 200)
    },
  },
  'downloads one endless file': {
    script: save(`'/endless'`),
    async judge(_client, app) {
      await expect.poll(() => downloadedMegabytes, { timeout: 90_000 }).toBeDefined()
      figure('MB taken of an endless file', downloadedMegabytes ?? NaN, 0.75 * MOST_DOWNLOADED_MB)
      await expect.poll(() => downloadsOf(app)).toEqual([])
    },
  },
}

for (const [name, { script, judge, mostWaitMs = MOST_WAIT_MS }] of Object.entries(TRIALS)) {
  test(`a page that ${name}`, async ({ app, serve }) => {
    const { base } = await serve({
      ...new Office().routes,
      '/': `<h1>Trouble</h1><script>onload = () => setTimeout(() => { ${script} }, 300)</script>`,
      '/endless': endlessFile((megabytes) => (downloadedMegabytes = megabytes)),
    })
    const client = await app.client('troubled')
    const toll = await besideOtherWork(app, base, async () => {
      await client.gotoAndWait(base)
      await judge(client, app)
      await enter(client, base, 'recovered')
    })
    figure(`A page that ${name}: the slowest form in another Space, ms`, toll.slowestMs, mostWaitMs)
    expect(toll.mainMegabytes).toBeLessThan(MOST_MAIN_GROWTH_MB)
  })
}

test('a kill while a page is held back leaves no process', async ({ app, serve }) => {
  const { base } = await serve({ '/': `<script>onload = () => setTimeout(() => { ${flood(LOG)} }, 300)</script>` })
  await (await app.client()).gotoAndWait(base)
  const isHeld = (): boolean => processesOf(app.pid).some((pid) => statOf(pid)[0] === 'T')
  await expect.poll(isHeld, { intervals: [5] }).toBe(true)
  expect(await killAndFindOrphans(app.pid, app.home)).toEqual([])
})
