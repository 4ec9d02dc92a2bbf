import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base } from '@playwright/test'
import { Chromium, offlineChromium } from './chromium.ts'
import { Hand, removeFolder, scratchFolder } from './hand.ts'
import { type Routes, serve, type Site } from './serve.ts'

export { expect } from '@playwright/test'
export type { Hand, Routes, Site }

interface TestFixtures {
  /** The worker's headless app, in a Space named for the test. */
  hand: Hand
  /** Starts a headless app of the test's own, for a test that stops or kills it. */
  startHand(flags?: string[]): Promise<Hand>
  serve(routes: Routes): Promise<Site>
  /** An empty folder. */
  tmp: string
}

export interface WorkerOptions {
  /** What backs the Space of `hand`. */
  backing: 'embedded' | 'chrome' | 'own' | 'remote'
}

interface WorkerFixtures extends WorkerOptions {
  sharedApp: Hand
  /** The arguments of `hand space create` for that backing. */
  backingArgs: string[]
}

// Playwright reads a fixture's needs from its first parameter, even when there are none.
/* oxlint-disable no-empty-pattern */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  backing: ['embedded', { scope: 'worker', option: true }],
  backingArgs: [
    async ({ backing }, provide) => {
      if (backing === 'embedded' || backing === 'chrome') return provide(['--browser', backing])
      const chromium = await new Chromium(backing === 'own').start([
        '--enable-features=WebMCP',
        '--deny-permission-prompts',
      ])
      await provide(backing === 'own' ? ['--profile', chromium.profile] : ['--cdp-url', chromium.url])
      await chromium.dispose()
    },
    { scope: 'worker' },
  ],
  sharedApp: [
    async ({ backing }, provide) => {
      const app = new Hand()
      if (backing === 'chrome') process.env.BROWSER_HAND_CHROME = offlineChromium(join(app.home, 'test-chrome'))
      // All the tests together start more templates than a user may in an hour.
      mkdirSync(join(app.home, 'hands'))
      writeFileSync(join(app.home, 'hands/browser.local.toml'), '[hand.rate_limit]\nmax_requests = 10000')
      await app.start()
      await provide(app)
      await app.dispose()
    },
    { scope: 'worker' },
  ],
  async hand({ sharedApp, backing, backingArgs }, provide, { title, testId }) {
    const hand = new Hand(sharedApp.home, `${title.slice(0, 60)} ${testId.slice(-8)}`)
    if (backing !== 'embedded') await hand.must(['space', 'create', hand.space ?? '', ...backingArgs])
    await provide(hand)
    // Its pages would take memory and time from the tests that follow. A refusal is no fault of the test's.
    const connection = await hand.connect()
    await connection.request('call', { name: 'closeTaskSpace', input: {} }).catch(() => {})
    connection.close()
  },
  async startHand({}, provide) {
    const started: Hand[] = []
    await provide((flags) => {
      const hand = new Hand()
      started.push(hand)
      return hand.start(flags)
    })
    await Promise.all(started.map((hand) => hand.dispose()))
  },
  async serve({}, provide) {
    const sites: Site[] = []
    await provide(async (routes) => {
      const site = await serve(routes)
      sites.push(site)
      return site
    })
    for (const site of sites) site.close()
  },
  async tmp({}, provide) {
    const folder = scratchFolder()
    await provide(folder)
    removeFolder(folder)
  },
})
