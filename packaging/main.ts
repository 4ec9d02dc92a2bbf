// `npm run dist`: packs the built app for this system, into dist.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build, type Configuration } from 'electron-builder'
import electron from '../node_modules/electron/package.json' with { type: 'json' }
import manifest from '../package.json' with { type: 'json' }
import { ROOT } from '../scripts/shell.js'
import { findRuntime } from '../src/client/runtime.js'
import { config, LAUNCHER_FOLDER } from './config.ts'
import { buildDeb } from './linux/deb.ts'
import { buildLauncher } from './windows/launcher.ts'

const DIST = join(ROOT, 'dist')
const APP = join(DIST, 'app')

/** electron-builder refuses a manifest that depends on Electron, as the npm package must, so it packs a copy. */
function stageApp(lacksGl: boolean): void {
  rmSync(DIST, { recursive: true, force: true })
  for (const name of ['out', 'resources', 'LICENSE']) cpSync(join(ROOT, name), join(APP, name), { recursive: true })
  if (lacksGl) cpSync(join(import.meta.dirname, 'linux/without-gl.js'), join(APP, 'without-gl.js'))
  const { name, productName, version, description, license, type } = manifest
  const main = lacksGl ? 'without-gl.js' : manifest.main
  const facts = { name, productName, version, description, license, type, main }
  writeFileSync(
    join(APP, 'package.json'),
    JSON.stringify({ ...facts, author: productName, desktopName: `${name}.desktop` }),
  )
}

const fromFallback = (folder: string): Configuration => ({
  electronDist: folder,
  electronVersion: readFileSync(join(folder, 'version'), 'utf8').trim(),
  afterExtract({ appOutDir }) {
    // Electron's sample app, and a link that leads nowhere.
    for (const file of ['resources/default_app.asar', 'libGLESv2.so']) rmSync(join(appOutDir, file), { force: true })
  },
})

const runtime = findRuntime(ROOT)
const fallback = runtime?.isFallback ? fromFallback(dirname(runtime.path)) : undefined
stageApp(Boolean(fallback))
if (process.platform === 'win32') buildLauncher(LAUNCHER_FOLDER)
await build({
  projectDir: ROOT,
  publish: 'never',
  config: {
    ...config,
    electronVersion: electron.version,
    ...fallback,
  },
})
if (process.platform === 'linux')
  buildDeb(join(DIST, `linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`))
