import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { siteMatcher, tidySites } from './site'

test.each([
  ['  Shop.Example.COM. ', 'shop.example.com'],
  ['*.example.com', 'example.com'],
  ['*://*.example.com/*', 'example.com'],
  ['https://example.com/a?b=1,2#c', 'https://example.com'],
  ['wss://example.com', 'https://example.com'],
  ['http://example.com:80/', 'example.com:80'],
  ['localhost:3000', 'localhost:3000'],
  ['[::1]:8080', '[::1]:8080'],
  ['ｅｘａｍｐｌｅ。ｃｏｍ：８０８０', 'example.com:8080'],
  ['münchen.example', 'xn--mnchen-3ya.example'],
  ['example.com/go/https://other.test', 'example.com'],
])('%s is kept as %s', (typed, kept) => {
  expect(tidySites([typed])).toEqual([kept])
  expect(tidySites([kept])).toEqual([kept])
})

test('one entry may hold several', () => {
  expect(tidySites(['a.test, b.test，c.test\r\nA.test;'])).toEqual(['a.test', 'b.test', 'c.test'])
})

test.each(['*', 'a.*.test', 'ftp://a.test', 'ada@a.test', '/orders', 'a..test', 'a.test:99999'])(
  '%s is no site',
  (typed) => {
    expect(() => tidySites([typed])).toThrow('is not a site')
  },
)

test('a port or HTTPS narrows a site', () => {
  const covers = siteMatcher(['https://a.test', 'b.test:443'])
  const addresses = ['https://a.test:8443', 'wss://a.test', 'https://b.test', 'blob:https://a.test/1']
  expect(addresses.filter((address) => !covers(address))).toEqual([])
  expect(['http://a.test', 'ws://a.test', 'http://b.test', 'data:,a.test', 'null'].filter(covers)).toEqual([])
})

test('a site covers its subdomains, and no host that only resembles it', async () => {
  const label = fc.stringMatching(/^[a-w]{1,8}$/)
  await fc.assert(
    fc.property(label, label, (name, other) => {
      const host = `${name}.test`
      const covers = siteMatcher([host])
      const alike = [`${other}${host}`, `${host}.${other}`, `${host}@x.example`, `x.example/${host}`]
      return covers(`https://${other}.${host}./`) && !alike.some((one) => covers(`https://${one}`))
    }),
    { seed: 1 },
  )
})
