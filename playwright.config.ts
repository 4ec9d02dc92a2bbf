import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'tests',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  reporter: 'list',
  projects: [
    { name: 'app', testMatch: '**/*.spec.ts', testIgnore: '**/tests/real/**' },
    { name: 'real', testMatch: '**/tests/real/**/*.spec.ts', timeout: 180_000 },
  ],
})
