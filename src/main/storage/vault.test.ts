import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Vault } from './vault'

test('without a keyring a text opens with its key file, and with no other', () => {
  const folder = mkdtempSync(join(tmpdir(), 'vault-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const none = { isAvailable: () => false, encrypt: () => Buffer.alloc(0), decrypt: () => '' }
  const vaultAt = (name: string): Vault => new Vault(join(folder, name), none)
  const sealed = vaultAt('one').seal('密码 secret')
  vaultAt('other').seal('')
  expect(vaultAt('one').open(sealed)).toBe('密码 secret')
  expect(() => vaultAt('other').open(sealed)).toThrow('key is locked away or has changed')
  expect(statSync(join(folder, 'one')).mode & 0o077).toBe(process.platform === 'win32' ? 0o066 : 0)
})
