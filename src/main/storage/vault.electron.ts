import { join } from 'node:path'
import { safeStorage } from 'electron'
import type { Home } from './home'
import { Vault } from './vault'

export const openVault = (home: Home): Vault =>
  new Vault(join(home.root, 'vault.key'), {
    isAvailable: () => safeStorage.isEncryptionAvailable(),
    encrypt: (text) => safeStorage.encryptString(text),
    decrypt: (bytes) => safeStorage.decryptString(bytes),
  })
