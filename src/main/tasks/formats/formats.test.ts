import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { escapeBraces } from '../../../shared/steps'
import { checkTask } from '../../../shared/task-schema'
import { recordingOf } from './recorder-export'
import { taskOfRecording } from './recorder-import'
import { scriptOf } from './script'

const SEEDED = { seed: 7, numRuns: 100 }
const pieces = ['"', "'", '`', '${x}', '\\', '\n', '\u2028', '{{a}}', '{{!a}}', '*/', '//', '单', ' ', 'b']
const pageText = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''))

it('keeps any text a text in a script', async () => {
  const property = fc.asyncProperty(pageText, pageText, async (typed, value) => {
    const steps = [{ action: 'fillInput', target: '#a', text: `${escapeBraces(typed)}-{{v}}`, note: typed }]
    const { text } = scriptOf(checkTask({ id: 't', title: typed, parameters: [{ name: 'v' }], steps }))
    const seen: unknown[] = []
    const globals = { input: { v: value }, fillInput: (...args: unknown[]) => seen.push(...args), cliLog() {} }
    await runInNewContext(`(async () => {${text}})()`, globals)
    expect(seen).toEqual(['#a', `${typed}-${value}`])
  })
  await fc.assert(property, SEEDED)
})

it('gets back from a recording the steps that it put there', async () => {
  const target = fc.constantFrom('#a', 'xpath=//b', 'text=Save', 'label=Email', 'role=button[name="Go"]')
  const step = fc.oneof(
    fc.record({ action: fc.constantFrom('click', 'doubleClick', 'hover', 'waitForElement'), target }),
    fc.record({
      action: fc.constant('fillInput'),
      target: fc.constant('form input'),
      text: pageText.map(escapeBraces),
    }),
    fc.record({ action: fc.constant('pressKey'), key: fc.constantFrom('Enter', 'Control+a', 'Control+Shift+z', '+') }),
    fc.constant({ action: 'gotoAndWait', url: 'https://shop.example/?a=1&b=2' }),
  )
  const property = fc.property(fc.array(step), (steps) => {
    const { text } = recordingOf(checkTask({ id: 't', steps }))
    expect(taskOfRecording(JSON.parse(text))).toEqual({ task: { title: 't', parameters: [], steps }, leftOut: [] })
  })
  await fc.assert(property, SEEDED)
})

it('names what does not fit, and keeps no password', () => {
  const steps = [
    { action: 'fillInput', target: '#p', text: '{{secret.P}}' },
    { action: 'click', target: { signs: { role: 'button', name: 'Ship', row: [{ text: '1001' }] } } },
    { action: 'useTab', number: 2 },
  ]
  const task = checkTask({ id: 't', steps })
  expect(recordingOf(task).leftOut.map(({ step }) => step)).toEqual([1, 2, 3])
  expect(scriptOf(task).text).toMatch(/^\/\/ t\nthrow new Error\("Write step 3 yourself/)

  const recorded = [{ type: 'change', selectors: [['#password']], value: 'hunter2' }, { type: 'scroll' }]
  const imported = taskOfRecording({ title: 'Sign in', steps: recorded })
  expect(JSON.stringify(imported)).not.toContain('hunter2')
  expect(imported.leftOut).toMatchObject([{ step: 2, action: 'scroll' }])
})
