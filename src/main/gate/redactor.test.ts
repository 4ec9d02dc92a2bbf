import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { MASK } from '../../shared/runs'
import { Redactor } from './redactor'

const secrets = fc.string({ unit: 'grapheme', minLength: 6, maxLength: 20 }).filter((text) => text.trim().length >= 6)

const encoders: Record<string, (text: string) => string> = {
  plain: (text) => text,
  component: encodeURIComponent,
  address: encodeURI,
  twice: (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ p: text }).toString().slice(2),
  json: (text) => JSON.stringify(text).slice(1, -1),
  base64: (text) => Buffer.from(text).toString('base64'),
}

describe('Redactor', () => {
  it.each(Object.entries(encoders))('hides a secret that is written as %s', (_name, encode) => {
    return fc.assert(
      fc.property(secrets, (secret) => {
        const hidden = new Redactor([secret]).text(`before ${encode(secret)} after`)
        expect(hidden).toContain(MASK)
        expect(hidden).not.toContain(encode(secret))
      }),
      { seed: 1 },
    )
  })

  it('hides the longer of two secrets whole', () => {
    expect(new Redactor(['tulip', 'tulip-anvil']).text('tulip-anvil')).toBe(MASK)
  })

  it('hides a short secret only where it is a value of its own', () => {
    expect(new Redactor(['abc']).text('abcdef?p=abc&q')).toBe(`abcdef?p=${MASK}&q`)
  })

  it('leaves a longer number whole', () => {
    expect(new Redactor(['123456']).text('91234567 1234560 %20123456 p=123456')).toBe(
      `91234567 1234560 %20${MASK} p=${MASK}`,
    )
  })

  it('hides the password in an address without being told of it', () => {
    expect(new Redactor().text('http://ada:tulip@shop.test/a@b')).toBe(`http://ada:${MASK}@shop.test/a@b`)
  })

  it('hides the start of a secret that was cut short, and a number in groups', () => {
    const redactor = new Redactor(['tulip-anvil-maple', '4111111111111111'])
    expect(redactor.text('"tulip-anvil-m…" tulip-anvil-x… 4111 1111 1111 1111')).toBe(
      `"${MASK}…" tulip-anvil-x… ${MASK}`,
    )
  })

  it('takes the longest secret that can be saved, whatever it is made of', () => {
    for (const secret of ['密 "'.repeat(2730), '\\'.repeat(8192), '%25'.repeat(2730)]) {
      const near = secret.slice(0, -1)
      expect(new Redactor([secret]).text(`${near}|${secret}`)).toBe(`${near}|${MASK}`)
    }
  })

  it('leaves a picture whole', () => {
    const picture = `/9j/${'abcd'.repeat(20)}`
    expect(new Redactor(['abcd']).data({ picture })).toEqual({ picture })
  })

  it('hides what its parent learns later', () => {
    const parent = new Redactor()
    const child = new Redactor([], parent)
    parent.add('123456')
    expect(child.data(['p=123456', 123456])).toEqual([`p=${MASK}`, MASK])
  })

  it('reaches nested texts and numbers, and leaves the rest', () => {
    expect(new Redactor(['123456']).data({ rows: [{ pin: 123456, count: 3, note: 'x123456', on: true }] })).toEqual({
      rows: [{ pin: MASK, count: 3, note: `x${MASK}`, on: true }],
    })
  })
})
