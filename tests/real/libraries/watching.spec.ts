import { expect, test as base } from '../../window/fixtures.ts'
import { found, gistOf, pickPart } from '../../window/watching.ts'
import { LIBRARIES } from './libraries.ts'
import { type LibrarySite, startLibrarySite } from './site.ts'

const test = base
let site: LibrarySite
test.beforeAll(async () => (site = await startLibrarySite()))
test.afterAll(() => site.close())

const MARK_A_CELL = `[...document.querySelectorAll('td, [role=gridcell]')].find((cell) => cell.innerText.trim() === 'A-102')?.toggleAttribute('it', true)`

for (const { title, page } of LIBRARIES.filter(({ lacks }) => !lacks.includes('grid') && !lacks.includes('pages'))) {
  test(`${title}: a click in the table offers its rows, over all its pages`, async ({ desk }) => {
    await desk.makeSpace(title, `${site.base}/${page}`)
    await desk.expectPage(MARK_A_CELL, true)
    const picked = await pickPart(desk, '[it]')
    console.log(JSON.stringify(picked.part?.list))
    expect(gistOf(picked)).toMatchObject({
      isMeant: true,
      count: 5,
      key: ['Order'],
      columns: ['Order', 'Customer', 'Amount'],
    })
    expect(await found(desk, picked.part?.list?.next ?? '')).toMatchObject({ count: 1 })
  })
}
