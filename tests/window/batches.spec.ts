import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeFolder, scratchFolder } from '../support/hand.ts'
import { openOffice } from '../tasks/office.ts'
import { expect, test } from './fixtures.ts'

test('a batch is mapped, approved once, stopped, settled and resumed in the window', async ({ desk }) => {
  const [office, folder] = [await openOffice(), scratchFolder()]
  const file = join(folder, 'orders.csv')
  writeFileSync(file, 'Order no,数量\n007,1\n008,2\nhang,3\n010,4\n')
  await desk.hand.run('await saveTask(input)', { input: office.task('Pay') })
  await desk.makeSpace('Office')
  await desk.openTemplate('Mine', 'order')
  await desk.button('For each row…').click()
  await desk.willChoose(file)
  await desk.button('Choose a file…').click()
  const dialog = desk.window.getByRole('dialog', { name: 'Run for each row' })
  await expect(dialog.getByRole('alert')).toHaveText('No column is chosen for count.')
  await dialog.getByRole('combobox', { name: /^count/ }).selectOption('数量')
  await desk.button('Run all rows (4)').click()

  await desk.button('It waits for you').click()
  await desk.answer('Allow for this job')
  await expect.poll(() => office.orders).toEqual(['007×1', '008×2', 'hang×3'])

  await desk.openTemplate('Mine', 'order')
  await desk.button(/For each row…/).click()
  await desk.button(/Running/, dialog).click()
  await desk.button('Stop', dialog).click()
  await desk.button('It is done').click()
  await desk.button('Resume').click()
  await desk.button('It waits for you').click()
  await desk.answer('Allow once')
  await expect.poll(() => office.orders).toEqual(['007×1', '008×2', 'hang×3', '010×4'])
  await desk.hand.run(`await removeTask('order')`)
  office.close()
  removeFolder(folder)
})
