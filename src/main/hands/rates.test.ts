import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { openDatabase } from '../storage/database'
import { RateLimited, Rates } from './rates'

it('lets through what fits any window, and tells a time at which the next does', () => {
  const database = openDatabase(':memory:')
  const limit = { maxRequests: 3, windowSeconds: 10 }
  let now = 0
  const rates = new Rates(database, () => now)
  const property = fc.property(fc.array(fc.nat(6000)), (gaps) => {
    now += 20_000
    const starts: number[] = []
    for (const gap of gaps) {
      now += gap
      const isFull = starts.filter((at) => at > now - 10_000).length >= 3
      try {
        rates.count('shop', limit)
        expect(isFull).toBe(false)
      } catch (error) {
        if (!isFull || !(error instanceof RateLimited)) throw error
        now += error.retrySeconds * 1000
        rates.count('shop', limit)
      }
      starts.push(now)
    }
  })
  return fc.assert(property, { seed: 1, numRuns: 30 })
})
