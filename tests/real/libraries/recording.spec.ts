import type { Locator } from '@playwright/test'
import type { Desk } from '../../window/desk.ts'
import { expect, test } from '../../window/fixtures.ts'
import { replay, saveRecording, shownPage, startRecording } from '../../window/recorder.ts'
import { EDITORS } from './libraries.ts'
import { type LibrarySite, startLibrarySite } from './site.ts'

let site: LibrarySite
test.beforeAll(async () => (site = await startLibrarySite()))
test.afterAll(() => site.close())

async function recordAt(desk: Desk, name: string) {
  await desk.makeSpace(name, `${site.base}/${name}`)
  await startRecording(desk)
  return shownPage(desk, `${site.base}/${name}`)
}

/** Replays the task, and gives what `source` then evaluates to. */
async function afterReplay(desk: Desk, id: string, source: string): Promise<unknown> {
  const task = await saveRecording(desk, id)
  const steps = [...task.steps, { action: 'js', source, as: 'seen' }]
  const saving = { name: 'saveTask', input: { task: { ...task, steps } } }
  await desk.window.evaluate(`hand.request('command', ${JSON.stringify(saving)})`)
  return (await replay(desk, id)).seen
}

for (const library of ['ant-design', 'element-plus']) {
  test(`${library}: a replay leaves the form as the person did`, async ({ desk }) => {
    const page = await recordAt(desk, library)
    const shown = (text: string): Locator => page.getByText(text, { exact: true }).filter({ visible: true }).last()
    // The field itself may lie under its own placeholder.
    const open = (label: string) => page.getByLabel(label, { exact: true }).first().click({ force: true })
    await open('城市')
    await shown('上海').click()
    await expect(shown('深圳')).toBeHidden()
    await open('Colours')
    await shown('Green').click()
    await shown('Blue').click()
    await page.keyboard.press('Escape')
    await expect(shown('Black')).toBeHidden()
    await open('Owner')
    await page.keyboard.type('Alan', { delay: 100 })
    await expect(shown('Grace').and(page.locator(':not(td, td *)'))).toBeHidden()
    await page.keyboard.press('ArrowDown')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('option')).toHaveCount(0)
    await open('发货日期')
    await shown('18').click()
    await shown('Express').click()
    await shown('Insured').click()
    await page.getByRole('row', { name: /A-103/ }).getByText('Edit').click()
    const state = await page.evaluate('JSON.stringify(state)')
    expect(JSON.parse(String(state))).toMatchObject({ city: '上海', owner: 'Alan Turing', date: '2027-03-18' })
    expect(await afterReplay(desk, library, 'JSON.stringify(state)')).toBe(state)
  })
}

for (const editor of EDITORS) {
  test(`${editor}: what is typed is one step`, async ({ desk }) => {
    const page = await recordAt(desk, editor)
    await (editor === 'tinymce' ? page.frameLocator('iframe') : page).getByText('Old draft').last().click()
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('Dear all,\nit shipz', { delay: 20 })
    await page.keyboard.press('Backspace')
    await page.keyboard.insertText('s 今天')
    expect(await afterReplay(desk, editor, 'editor.text().trim()')).toBe('Dear all,\nit ships 今天')
  })
}
