import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { type Cells, spellFault } from '../../shared/batches'
import { formOf } from '../../shared/saved-tasks'
import { inputSchema } from '../../shared/template-parameters'
import { reconcile } from './reconcile'
import { readSheet } from './sheet'

const parameters = formOf({
  parameters: [
    { name: 'order', label: 'Order no.' },
    { name: 'count', type: 'number' },
    { name: 'paid', type: 'boolean' },
    { name: 'pin', type: 'secret' },
  ],
})
const read = (table: Cells[]) =>
  readSheet(table, { procedure: { parameters, input: inputSchema(parameters) }, mapping: {}, input: {}, folder: '/' })
const line = (order: string, count: string) => ({ ' ORDER_NO ': order, Count: count, paid: '是', PIN: 'hunter2' })

it('reads cells as their parameters take them, and keeps no password', async () => {
  const { rows, faults } = await read([line('007', '1,234.5'), line('8', '1.25E+03')])
  expect(faults).toEqual([])
  expect(rows.map(({ given }) => given)).toEqual([
    { order: '007', count: 1234.5, paid: true, pin: 'hunter2' },
    { order: '8', count: 1250, paid: true, pin: 'hunter2' },
  ])
  expect(JSON.stringify(rows.map(({ cells }) => cells))).not.toContain('hunter2')
})

it('refuses what it would have to guess', async () => {
  const { faults } = await read([line('1.23457E+17', '1,234'), line('9', ''), line('合计', '3')])
  expect(faults.map(spellFault)).toEqual([
    'Row 1, column "Count": "1,234" may have a decimal mark or a thousands mark.',
    expect.stringMatching(/^Row 1.*has lost digits/),
    'Row 2, column "Count": it is empty.',
    expect.stringMatching(/^Row 3.*a row of totals/),
  ])
})

it('leaves the same rows to run, however the file is sorted', async () => {
  const row = fc.record({ key: fc.constantFrom('a', 'b', 'c'), isDone: fc.boolean(), place: fc.nat() })
  const property = fc.property(fc.array(row), (made) => {
    const kept = made.map(({ key, isDone }, index) => {
      return { key, row: index + 1, cells: {}, acted: isDone, state: isDone ? 'done' : 'pending' } as const
    })
    const sorted = made.toSorted((a, b) => a.place - b.place).map(({ key }) => ({ key, cells: {} }))
    const tally = (rows: { key: string; state: string }[]) => rows.map(({ key, state }) => key + state).toSorted()
    expect(tally(reconcile(kept, sorted))).toEqual(tally(kept))
  })
  await fc.assert(property, { seed: 7 })
})
