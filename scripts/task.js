// The npm scripts that do the set-up first. Further arguments go to the last step.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { installPackages, npm, putTestNodeOnPath, setUp } from './setup.js'
import { giveUp, ROOT, run } from './shell.js'

const [name = '', ...args] = process.argv.slice(2)
const script = (/** @type {string[]} */ ...words) => npm(['run', '--silent', ...words])
const runTypeScript = (/** @type {string} */ file) =>
  run('node', ['--experimental-strip-types', '--disable-warning=ExperimentalWarning', file, ...args])

/** They run on Electron's Node, which the code is written for, whatever Node the machine has. */
function unitTests(/** @type {string[]} */ filters) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  run(electron, ['node_modules/vitest/vitest.mjs', 'run', ...filters], { env })
}

/** @type {Record<string, () => void>} */
const TASKS = {
  setup() {},
  start() {
    script('build')
    run(process.execPath, ['out/client/hand.cjs', 'start', ...args])
  },
  test() {
    putTestNodeOnPath()
    // These tests reach only loopback, and reading the certificates would double the start of each `hand` on Node 20.
    delete process.env.NODE_EXTRA_CA_CERTS
    script('lint')
    script('typecheck')
    unitTests([])
    script('build')
    script('test:app', '--', ...args)
  },
  'test:unit': () => unitTests(args),
  'test:real'() {
    putTestNodeOnPath()
    installPackages(join(ROOT, 'packaging'))
    const real = join(ROOT, 'tests', 'real')
    for (const entry of readdirSync(real)) {
      if (existsSync(join(real, entry, 'package-lock.json'))) installPackages(join(real, entry))
    }
    script('build')
    run('node', ['node_modules/@playwright/test/cli.js', 'test', '--project=real*', ...args])
  },
  bench() {
    putTestNodeOnPath()
    installPackages(join(ROOT, 'bench'))
    script('build')
    // Its types need its packages, so `npm test` can't check them.
    npm(['exec', '--no', '--', 'tsc', '-p', 'bench'])
    runTypeScript('bench/main.ts')
  },
  stress() {
    putTestNodeOnPath()
    script('build')
    runTypeScript('tests/stress/main.ts')
  },
  dist() {
    putTestNodeOnPath()
    // electron-builder has a lock file of its own, so that no other task waits for it.
    installPackages(join(ROOT, 'packaging'))
    script('build')
    npm(['exec', '--no', '--', 'tsc', '-p', 'packaging'])
    runTypeScript('packaging/main.ts')
  },
}

const task = TASKS[name] ?? giveUp(`The tasks are: ${Object.keys(TASKS).join(', ')}.`)
const electron = setUp()
task()
