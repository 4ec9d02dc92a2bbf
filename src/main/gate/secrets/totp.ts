import { setTimeout as sleep } from 'node:timers/promises'
import type { TOTP } from 'otpauth'
import { HandError } from '../../../shared/errors'

/** A code with less life left would be out of date when its form arrives. */
const MIN_LIFE_MS = 2000
const BASE32 = /^[A-Z2-7]{10,}=*$/

export const isTotpUri = (text: string): boolean => /^otpauth:/i.test(text.trim())

/** Reads an `otpauth:` address, or Base32 as sites show it: in any case, in groups. Its error never quotes the seed. */
export async function readSeed(seed: string): Promise<TOTP> {
  const { TOTP, URI } = await import('otpauth')
  const secret = seed.replaceAll(/[\s-]/g, '').toUpperCase()
  // The label says nothing about the codes, and the parser refuses an empty one.
  const address = seed.trim().replace(/(?<=^otpauth:\/\/totp)[^?]*/i, '/label')
  const parsed = isTotpUri(seed) ? await Promise.try(() => URI.parse(address)).catch(() => undefined) : undefined
  if (parsed instanceof TOTP) return parsed
  if (BASE32.test(secret)) return new TOTP({ secret })
  throw new HandError('invalid_input', 'That is not the seed of time-based one-time codes.', {
    field: 'value',
    remedy: 'Give the key that the site shows beside its QR code, or the otpauth://totp/ address in that code.',
  })
}

export async function currentCode(seed: string): Promise<string> {
  const totp = await readSeed(seed)
  if (totp.remaining() < MIN_LIFE_MS) await sleep(totp.remaining() + 1)
  return totp.generate()
}
