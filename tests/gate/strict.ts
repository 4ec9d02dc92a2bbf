import { Hand } from '../support/hand.ts'
import { test as base } from '../page/visit.ts'

export { expect } from '../page/visit.ts'

export const VARIABLES = {
  BROWSER_HAND_SECRET_ANYWHERE: 'tulip-anvil-7',
  BROWSER_HAND_SECRET_HOME_ONLY: 'maple & "owl" 密码',
  BROWSER_HAND_SITES_HOME_ONLY: '127.0.0.1',
}

/** Its shared app denies all that needs approval, and has secrets in its environment. */
export const test = base.extend({
  sharedApp: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, provide) => {
      const app = new Hand()
      await app.must(['start', '--headless', '--approve=none'], { env: VARIABLES })
      await provide(app)
      await app.dispose()
    },
    { scope: 'worker' },
  ],
})
