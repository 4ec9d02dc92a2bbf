import { expect, it } from 'vitest'
import { isSameText } from './ticking'

it.each([
  ['Pickup today 10:00', 'Pickup today 15:00', false],
  ['预约：今天 10:00', '预约：今天 15:00', false],
  ['Sent today at 9:00', 'Sent yesterday at 09:00', true],
  ['昨天 10:00', '1月5日 10:00', true],
  ['5 minutes ago', 'today 10:00', true],
])('%s, then %s: the same is %s', (before, after, isSame) => {
  expect(isSameText(before, after)).toBe(isSame)
})
