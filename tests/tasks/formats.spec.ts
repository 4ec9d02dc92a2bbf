import { join } from 'node:path'
import { expect, test } from '../support/fixtures.ts'
import { removeFolder, scratchFolder } from '../support/hand.ts'
import { openOffice } from './office.ts'

test('a task does the same as a script, and after a way through JSON or a recording', async ({ hand }) => {
  const [office, folder] = [await openOffice(), scratchFolder()]
  const order = '"`${1}` {{a}}'
  const parameters = [
    { name: 'order', default: order },
    { name: 'count', type: 'number', default: 1 },
  ]
  const task = { ...office.task('Save'), id: 'formats', parameters }
  const [script = '', json, recording] = ['a.js', 'a.json', 'b.json'].map((name) => join(folder, name))
  const outcome = await hand.run(
    `await saveTask(input.task)
    await exportTask('formats', input.script)
    await exportTask('formats', input.json)
    const { leftOut } = await exportTask('formats', input.recording, { format: 'recorder' })
    for (const path of [input.json, input.recording]) {
      const { id } = await importTask(path)
      await runTemplate(id)
      await removeTask(id)
    }
    await removeTask('formats')
    return leftOut`,
    { input: { task, script, json, recording } },
  )
  expect(outcome).toMatchObject([{ step: 5, action: 'readText' }])
  expect(JSON.parse(await hand.must(['run', script], { input: { count: 2 } }))).toEqual({ receipt: `Got ${order}×2` })
  expect(office.orders).toEqual([`${order}×1`, `${order}×1`, `${order}×2`])
  office.close()
  removeFolder(folder)
})
