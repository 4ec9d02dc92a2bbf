import { expect, test } from 'vitest'
import { readSeed } from './totp'

// RFC 6238's keys are the digits 1 to 0, repeated to each hash's length.
const TWENTY_DIGITS = 'GEZDGNBVGY3TQOJQ'.repeat(2)
const KEYS = {
  SHA1: TWENTY_DIGITS,
  SHA256: `${TWENTY_DIGITS}GEZDGNBVGY3TQOJQGEZA`,
  SHA512: `${TWENTY_DIGITS.repeat(3)}GEZDGNA`,
}

test.each([
  ['SHA1', 59, '94287082'],
  ['SHA256', 59, '46119246'],
  ['SHA512', 59, '90693936'],
  ['SHA1', 1_111_111_109, '07081804'],
  ['SHA256', 1_234_567_890, '91819424'],
  ['SHA512', 20_000_000_000, '47863826'],
] as const)("RFC 6238's code for %s at %d s", async (algorithm, seconds, code) => {
  const totp = await readSeed(`otpauth://totp/Shop:ada?secret=${KEYS[algorithm]}&algorithm=${algorithm}&digits=8`)
  expect(totp.generate({ timestamp: seconds * 1000 })).toBe(code)
})

test.each([
  TWENTY_DIGITS,
  ` ${TWENTY_DIGITS.toLowerCase().replaceAll(/.{4}/g, '$& ')}\r\n`,
  TWENTY_DIGITS.replaceAll(/.{4}(?!$)/g, '$&-'),
  `${TWENTY_DIGITS}====`,
  `otpauth://totp/商店:ada%40shop.test?issuer=商店&secret=${TWENTY_DIGITS.toLowerCase()}\n`,
  `OTPAUTH://TOTP/Shop?secret=${TWENTY_DIGITS}%3D%3D&image=https://shop.test/a.png`,
  `otpauth://totp/?secret=${TWENTY_DIGITS}`,
])('%j is a seed', async (seed) => {
  expect((await readSeed(seed)).generate({ timestamp: 59_000 })).toBe('287082')
})

test.each([
  '287082',
  '23456723',
  'not base 32!',
  `otpauth://hotp/Shop?secret=${TWENTY_DIGITS}&counter=1`,
  'otpauth://totp/Shop',
])('%s is refused', (seed) => expect(readSeed(seed)).rejects.toThrow('not the seed'))
