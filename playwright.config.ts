import { defineConfig } from '@playwright/test'
import type { WorkerOptions } from './tests/support/fixtures.ts'

const APP_TESTS = { testMatch: '**/*.spec.ts', testIgnore: '**/tests/real/**' }

export default defineConfig<object, WorkerOptions>({
  testDir: 'tests',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: 'list',
  projects: [
    { name: 'app', ...APP_TESTS, grepInvert: /@slow/ },
    { name: 'real-slow', ...APP_TESTS, grep: /@slow/ },
    { name: 'real', testMatch: '**/tests/real/**/*.spec.ts', timeout: 180_000, workers: 1 },
    // The page tests again, on Debian's Chromium. Those of screens are about the app's own views.
    ...(['remote', 'chrome', 'own'] as const).map((backing) => ({
      name: `real-${backing}`,
      // The person's own browser lends no client all of its cookies.
      testMatch: [
        '**/tests/page/*.spec.ts',
        ...(backing === 'own' ? [] : ['**/{playwright,clients}.spec.ts']),
        ...(backing === 'chrome' ? ['**/tests/inspect/{network,errors}.spec.ts', '**/react/shop.spec.ts'] : []),
      ],
      testIgnore: '**/screens.spec.ts',
      use: { backing },
    })),
  ],
})
