import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { isRelativeTime, isRowNumber, keyAmong } from './column-kinds'

const columnsOf = (table: Record<string, string[]>) => Object.entries(table).map(([name, cells]) => ({ name, cells }))

it.each([
  ['No.', ['1', '2', '3'], true],
  ['序号', ['21', '22', '23'], true],
  ['', ['1.', '2.', '3.'], true],
  ['ID', ['1', '2', '3'], false],
  ['#', ['60', '59', '58'], false],
  ['', ['#1', '#2', '#3'], false],
])('judges whether %s %j only numbers the rows', (name, cells, isSo) => {
  expect(isRowNumber({ name, cells })).toBe(isSo)
})

it('tells a relative time from words that hold one', () => {
  expect(['now', 'opened 3 days ago by Ann', '5分钟前', 'Buy now', 'Ships in 3 days'].map(isRelativeTime)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
})

it('prefers a code to a title, and a title to an amount or an address with a token', () => {
  const loose = {
    total: ['9.50', '7.25'],
    link: ['https://a.test/1?spm=x', 'https://a.test/2?spm=y'],
    what: ['A mug', 'A pot'],
  }
  expect(keyAmong(columnsOf(loose))).toEqual(['what'])
  expect(keyAmong(columnsOf({ ...loose, which: ['SO-7', 'SO-9'] }))).toEqual(['which'])
})

it('gives a key that tells the rows apart whenever they differ', async () => {
  const cell = fc.constantFrom('', 'Mug', 'Pot', 'A-1', 'A-2', '7', '$9.50', '2026-01-02')
  const tables = fc.uniqueArray(fc.tuple(cell, cell, cell), { minLength: 1, selector: String })
  await fc.assert(
    fc.property(tables, (rows) => {
      const key = keyAmong(
        [0, 1, 2].map((place) => ({ name: String(place), cells: rows.map((row) => row[place] ?? '') })),
      )
      expect(new Set(rows.map((row) => String(key.map((name) => row[Number(name)])))).size).toBe(rows.length)
    }),
    { seed: 1 },
  )
})
