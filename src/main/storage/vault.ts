import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { HandError } from '../../shared/errors'
import type { Keyring } from '../browser/login/login-file'

const BY_KEYRING = 'keyring:'
const BY_FILE = 'file:'
const CIPHER = 'aes-256-gcm'
const [KEY_BYTES, IV_BYTES, TAG_BYTES] = [32, 12, 16]

/**
 * Encrypts what the database must hold and no copy of it should show. Without a keyring the key is a file of its own,
 * which keeps out only those who can't read that file.
 */
export class Vault {
  constructor(
    private readonly keyPath: string,
    private readonly keyring: Keyring,
  ) {}

  seal(text: string): string {
    if (this.keyring.isAvailable()) return BY_KEYRING + this.keyring.encrypt(text).toString('base64')
    if (!existsSync(this.keyPath)) writeFileSync(this.keyPath, randomBytes(KEY_BYTES), { mode: 0o600, flush: true })
    const iv = randomBytes(IV_BYTES)
    const cipher = createCipheriv(CIPHER, readFileSync(this.keyPath), iv)
    const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()])
    return BY_FILE + Buffer.concat([iv, cipher.getAuthTag(), body]).toString('base64')
  }

  open(sealed: string): string {
    const bytes = Buffer.from(sealed.slice(sealed.indexOf(':') + 1), 'base64')
    try {
      if (sealed.startsWith(BY_KEYRING)) return this.keyring.decrypt(bytes)
      const decipher = createDecipheriv(CIPHER, readFileSync(this.keyPath), bytes.subarray(0, IV_BYTES))
      decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES))
      return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]).toString()
    } catch {
      throw new HandError('setup_needed', 'It was saved encrypted, and the key is locked away or has changed.', {
        remedy: 'Unlock the keyring and restart, or enter it again.',
      })
    }
  }
}
