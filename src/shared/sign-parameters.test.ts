import { expect, test } from 'vitest'
import { repaired, withParameters } from './sign-parameters'
import type { Signs } from './signs'

const ship: Signs = {
  role: 'button',
  name: 'Ship',
  attributes: { name: 'ship', value: '1001' },
  row: [{ text: 'Order #1001', column: 'Order' }],
  beside: [{ text: 'Ada', column: 'Customer' }, { text: '2' }],
}

test('a parameter names the row, and what was true of that row alone goes', () => {
  expect(withParameters({ signs: ship }, { order: 1001 }).signs).toEqual({
    role: 'button',
    name: 'Ship',
    attributes: { name: 'ship' },
    row: [{ text: 'Order #{{order}}', column: 'Order' }],
  })
  expect(withParameters({ signs: ship }, { who: 'Ada' }).signs.row).toEqual([{ text: '{{who}}', column: 'Customer' }])
})

test('a value that is there by chance changes nothing', () => {
  expect(withParameters({ signs: ship }, { part: '100', count: 2, word: 'hip' }).signs).toEqual(ship)
})

test('an accepted repair keeps the parameters', () => {
  const saved = { signs: { name: 'Ship', section: 'Orders of {{who}}' } }
  const after = { name: 'Ship now', section: 'The orders of Lin' }
  expect(repaired(saved, { after, changed: ['name', 'section'] }).signs).toEqual({ ...saved.signs, name: 'Ship now' })
})
