import { safeStorage } from 'electron'
import type { Home } from '../../storage/home'
import { restoreLogin } from './kept-login'
import type { OpenLogin } from './login'
import { type Keyring, LoginFile, sweepDrafts } from './login-file'

export const keyring: Keyring = {
  isAvailable: () => safeStorage.isEncryptionAvailable(),
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
}

export function openLogins(home: Home): OpenLogin {
  sweepDrafts(home.logins)
  return ({ id, ephemeral }, backend) =>
    restoreLogin(backend, ephemeral ? undefined : new LoginFile(home.logins, id, keyring))
}
