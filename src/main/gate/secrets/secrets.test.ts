import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { SecretStore } from './secret-store'
import { Secrets, type SecretUser } from './secrets'

const AGENT: SecretUser = { caller: 'agent', reporter: { conceal() {} } }

function setUp(hasKeyring: boolean) {
  const folder = mkdtempSync(join(tmpdir(), 'secrets-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'secrets.json')
  const keyring = {
    isAvailable: () => hasKeyring,
    encrypt: (text: string) => Buffer.from(text).reverse(),
    decrypt: (bytes: Buffer) => bytes.reverse().toString(),
  }
  return { path, open: () => new Secrets(new SecretStore(path, keyring, {})) }
}

test('a secret is stored encrypted, and keeps its sites when its value changes', async () => {
  const { path, open } = setUp(true)
  await open().set({ name: 'SHOP', value: 'old', sites: ['https://shop.test/login'] })
  await open().set({ name: 'shop', value: 'tulip-anvil' })
  expect(readFileSync(path, 'utf8')).not.toContain('tulip')
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600)
  const { text, admit } = await open().typing({ join: ['pin ', { secret: 'SHOP' }] }, AGENT)
  expect(text).toBe('pin tulip-anvil')
  expect(() => admit?.('https://www.shop.test/')).not.toThrow()
  expect(() => admit?.('http://shop.test/')).toThrow('may not go to http://shop.test')
})

test('without a keyring a secret is saved only as a plain file, when asked', async () => {
  const secrets = setUp(false).open()
  await expect(secrets.set({ name: 'A', value: 'a' })).rejects.toMatchObject({ code: 'setup_needed' })
  expect(await secrets.set({ name: 'A', value: 'a', plain: true })).toMatchObject({ storage: 'plain' })
  expect(() => secrets.reveal('A', AGENT, () => 'https://shop.test')).toThrow('tied to no site')
})

test('secrets that are set at once are all kept', async () => {
  const { open } = setUp(true)
  const secrets = open()
  await Promise.all(['A', 'B', 'C'].map((name) => secrets.set({ name, value: name })))
  expect(open().list()).toHaveLength(3)
})

test('a seed never leaves, and a damaged file is neither quoted nor overwritten', async () => {
  const { path, open } = setUp(true)
  await open().set({ name: 'CODE', value: 'JBSWY3DPEHPK3PXP', totp: true })
  expect(() => open().forApp('CODE')).toThrow('can only be typed')
  writeFileSync(path, '[tulip')
  await expect(open().set({ name: 'A', value: 'a' })).rejects.toThrow(/json is damaged, or can't be read\.$/)
  expect(readFileSync(path, 'utf8')).toBe('[tulip')
})
