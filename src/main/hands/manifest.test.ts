import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { z } from 'zod'
import { toErrorData } from '../../shared/errors'
import { builtIns } from './built-ins'
import { readManifest } from './manifest'

const LINES = [
  '[hand]',
  'name = "shop"',
  'description = """',
  'timeout = 1',
  '"""',
  'timeout = 20',
  'max_concurrent = 2',
  '[hand.triggers]',
  'manual = true',
  '[hand.permissions]',
  'requires = ["web.access"]',
  '[hand.rate_limit]',
  'max_requests = 5',
  'window_seconds = 60',
  '[[hand.inputs]]',
  'name = "url"',
  '[[hand.inputs]]',
  'name = "pages"',
  'type = "number"',
]
const read = (lines: string[]) => readManifest('shop', { name: 'shop.HAND.toml', text: lines.join('\n') })

function faultOf(work: () => unknown) {
  try {
    work()
  } catch (error) {
    return toErrorData(error)
  }
  return expect.fail('It was read.')
}

it('makes the cautious choice for what is left out', () => {
  expect(read(LINES.slice(0, 2)).manifest).toMatchObject({
    requiresApproval: true,
    maxConcurrent: 1,
    triggers: { manual: true, schedule: false, webhook: false },
    requires: [],
    roles: ['operator.write'],
  })
})

it('names the line of any wrong value or key, among comments and empty lines', () => {
  const settings = LINES.flatMap((line, index) => (/ = (?!""")/.test(line) && index !== 3 ? index : []))
  const spoil = fc.constantFrom<(line: string) => string>(
    (line) => line.replace(/=.*/, '= { a = 1 }'),
    (line) => line.replace(/=.*/, '='),
    (line) => `x${line}`,
  )
  const padding = fc.array(fc.constantFrom('', '# timeout = 3', '# [hand.triggers]'), { maxLength: 3 })
  const property = fc.property(fc.constantFrom(...settings), spoil, padding, (index, change, pad) => {
    const lines = LINES.toSpliced(index, 1, ...pad, change(LINES[index] ?? ''))
    expect(faultOf(() => read(lines)).line).toBe(index + pad.length + 1)
  })
  return fc.assert(property, { seed: 1 })
})

it.each([
  ['name = "other"', 1, 'it must be "shop"'],
  ['requires = ["web.acess"]', 10, 'expected one of "web.access"'],
  ['name = "url"', 17, 'declared twice'],
  ['type = “number”', 18, 'plain ASCII quotes'],
  ['default = true', 18, 'does not fit the type'],
])('explains %s', (line, index, cause) => {
  const fault = faultOf(() => read(LINES.with(index, line)))
  expect(fault).toMatchObject({ line: index + 1, message: expect.stringContaining(cause) })
})

it('finds the line in a file that is mostly spaces', () => {
  expect(faultOf(() => read([...LINES.slice(0, 2), 'x = [', `${' '.repeat(60_000)}1]`])).line).toBe(3)
})

it('lays changes over a manifest key by key, and blames the file that has them', () => {
  const base = { name: 'shop.HAND.toml', text: LINES.slice(0, 14).join('\n') }
  const changed = (text: string) => readManifest('shop', base, { name: 'shop.local.toml', text })
  expect(changed('hand.rate_limit.max_requests = 9').manifest.rateLimit).toEqual({ maxRequests: 9, windowSeconds: 60 })
  const strict = z.strictObject({ depth: z.number() })
  expect(faultOf(() => changed('\n[hand.config]\ndepth = "x"').configFor(strict)).message).toMatch(
    /^shop.local.toml, line 3/,
  )
})

it.each([...builtIns])('ships %s with a manifest that fits its definition', async (name, { manifest, load }) => {
  const { config } = await load()
  expect(readManifest(name, { name, text: manifest }).configFor(config)).toBeDefined()
})
