import { expect, test } from '../../window/fixtures.ts'
import { start, stored, watchPart } from '../../window/watching.ts'
import { LIBRARIES } from './libraries.ts'
import { type LibrarySite, startLibrarySite } from './site.ts'

let site: LibrarySite
test.beforeAll(async () => (site = await startLibrarySite()))
test.afterAll(() => site.close())

const MARK_A_CELL = `[...document.querySelectorAll('td, [role=gridcell]')]
  .find((cell) => cell.innerText.trim() === 'A-102')?.toggleAttribute('it', true)`

for (const { title, page } of LIBRARIES.filter(({ lacks }) => !lacks.includes('grid') && !lacks.includes('pages'))) {
  test(`${title}: three clicks watch all pages of its table`, async ({ openDesk }) => {
    const desk = await openDesk()
    await desk.makeSpace(title, `${site.base}/${page}`)
    await desk.expectPage(MARK_A_CELL, true)
    await watchPart(desk, '[it]')
    await start(desk)
    const { list } = (await stored(desk)).input
    expect([list?.key, Object.keys(list?.fieldMappings ?? {})]).toEqual(['Order', ['Order', 'Customer', 'Amount']])
    await expect(desk.button(/^First check/)).toContainText('12 rows')
  })
}
