import { expect, test } from 'vitest'
import { checkTask } from './task-schema'
import { MAX_NESTING } from './task-steps'

const click = { action: 'click', target: 'a' }
const within = (steps: unknown[]) => ({ action: 'forEach', rows: '{{rows}}', steps })
const nested = (depth: number): unknown => Array.from({ length: depth }).reduce((inner) => within([inner]), click)

test('a task gets its format and title, and keeps its steps', () => {
  const steps = [{ ...click, disabled: true, note: 'Later', onError: 'skip' }, nested(MAX_NESTING)]
  expect(checkTask({ id: '发货 1', steps })).toEqual({
    format: 1,
    id: '发货 1',
    title: '发货 1',
    parameters: [],
    steps,
  })
})

test.each([
  [{ format: 2 }, 'format'],
  [{ id: 'Scrape_Text' }, 'built-in'],
  [{ id: '../up' }, 'id:'],
  [{ steps: [nested(MAX_NESTING + 1)] }, 'deep'],
  [{ steps: [nested(20_000)] }, 'deep'],
  [{ steps: [within(Array(600).fill(click)), within(Array(600).fill(click))] }, 'over 1000 steps'],
  [{ steps: [within([{ action: 'clik' }])] }, 'steps.0.steps.0.action'],
  [{ steps: [null] }, 'steps.0'],
  [{ steps: [{ action: 'runTemplate', id: 'other' }] }, "can't be a step"],
  [{ parameters: [{ name: 'key', type: 'secret', default: 'hunter2' }] }, 'never kept'],
  [{ parameters: [{ name: 'a', type: 'select', choices: ['x'], default: 'y' }] }, 'does not fit'],
  [{ parameters: [{ name: 'a' }, { name: 'a' }] }, 'two parameters'],
  [{ parameters: [{ name: 'today' }] }, 'taken'],
])('bad task %# is refused', (change, words) => {
  expect(() => checkTask({ id: 'job', steps: [], ...change })).toThrow(words)
})
