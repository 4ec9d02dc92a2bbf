import { expect, test } from 'vitest'
import { parseVerb } from './verbs'

test('--input holds a whole schedule, or the input of a task that an option names', () => {
  const input = { url: 'https://shop.test/' }
  const whole = { template: 'scrape_text', input, interval: 60 }
  const options = ['--template', 'scrape_text', '--interval', '60']
  expect(parseVerb({ words: ['schedule', 'add'], input: whole }).input).toEqual(whole)
  expect(parseVerb({ words: ['schedule', 'add', ...options], input }).input).toEqual(whole)
})
