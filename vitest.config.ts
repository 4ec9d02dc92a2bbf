import { defineConfig } from 'vitest/config'
import { bundledScripts } from './scripts/bundled-scripts.ts'

export default defineConfig({
  plugins: [bundledScripts('esnext')],
  test: {
    include: ['{src,scripts}/**/*.test.ts'],
    testTimeout: 30_000,
    // Each file gets a fresh one, and a thread starts sooner than a process of Electron.
    pool: 'threads',
    // By default one core is left free, which is half of a small machine.
    maxWorkers: '100%',
  },
})
