import { join } from 'node:path'
import type { Configuration } from 'electron-builder'
import { APP_ID } from '../src/shared/app-id.ts'

const here = (path: string): string => join(import.meta.dirname, path)

export const LAUNCHER_FOLDER = here('../dist/launcher')

export const config: Configuration = {
  appId: APP_ID,
  icon: here('../resources/icon.png'),
  directories: { app: 'dist/app', output: 'dist' },
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  publish: null,
  // Every package is bundled, so there are no modules to rebuild or to collect.
  beforeBuild: () => false,
  // `hand`, the skill that it copies and the licences are plain files.
  asarUnpack: ['out/client/**', 'out/licenses/**', 'resources/SKILL.md', 'resources/guides/**', 'LICENSE'],
  extraResources: [{ from: process.platform === 'win32' ? LAUNCHER_FOLDER : here('bin'), to: 'bin' }],
  // docs/install.md gives the reason for each.
  electronFuses: {
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: true,
    enableNodeCliInspectArguments: false,
    enableCookieEncryption: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    grantFileProtocolExtraPrivileges: true,
  },
  linux: { target: 'dir', executableName: 'browser-hand' },
  mac: {
    target: 'dmg',
    category: 'public.app-category.productivity',
    // Setting the fuses breaks Electron's own signature, and Apple's processors run nothing that has none.
    identity: process.env.CSC_LINK || process.env.CSC_NAME ? undefined : '-',
  },
  win: { target: 'nsis', extraResources: [{ from: here('windows/path.ps1'), to: 'path.ps1' }] },
  nsis: { oneClick: true, perMachine: false, include: here('windows/installer.nsh') },
}
