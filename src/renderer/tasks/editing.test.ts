import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { SavedTask } from '../../shared/saved-tasks'
import { flatSteps, type TaskStep } from '../../shared/task-steps'
import { changesBetween } from './changes'
import { isIncomplete, readLine, taskOf } from './checks'
import { changed, historyOf, redone, undone } from './history'
import { duplicated, type Line, linesOf, moved, nudged, placed, stepsOf, type TaskDraft, without } from './lines'
import { freeName, namesAt, renamed, unknownNames, withParameter } from './names'
import { lineOfPlayed, repicked, withName, withRowText } from './targets'

const SEEDED = { seed: 7, numRuns: 200 }
const condition = { type: 'text', text: 'x' } as const

const { steps: anySteps } = fc.letrec<{ step: TaskStep; steps: TaskStep[] }>((tie) => ({
  steps: fc.array(tie('step'), { maxLength: 4 }),
  step: fc.oneof(
    { maxDepth: 2 },
    fc.nat(999).map((seconds) => ({ action: 'wait', seconds })),
    tie('steps').map((steps) => ({ action: 'forEach', rows: '{{rows}}', steps })),
    fc
      .tuple(tie('steps'), tie('steps'))
      .map(([steps, otherwise]) => ({ action: 'if', condition, steps, ...(otherwise.length > 0 && { otherwise }) })),
  ),
}))

const anyEdits = fc.array(fc.tuple(fc.constantFrom('move', 'up', 'down', 'copy', 'delete'), fc.nat(), fc.nat()))

function apply(lines: Line[], [kind, which, gap]: [string, number, number]): Line[] {
  const key = lines[which % lines.length]?.key ?? ''
  if (kind === 'move') return moved(lines, key, gap % (lines.length + 1))
  if (kind === 'up' || kind === 'down') return nudged(lines, key, kind)
  return kind === 'copy' ? duplicated(lines, key) : without(lines, key)
}

const draftOf = (...steps: TaskStep[]): TaskDraft => ({ title: 'T', parameters: [], lines: linesOf(steps) })
const shapeOf = (lines: Line[]) => lines.map(({ step, mark }) => step ?? mark)
const inRow = (text: string) => ({ signs: { role: 'button', name: 'Ship', row: [{ text }] } })

test('lines give their steps back, and are numbered as runs count', async () => {
  const holds = (steps: TaskStep[]): void => {
    const lines = placed(linesOf(steps))
    expect(taskOf('t', draftOf(...steps)).steps).toEqual(steps)
    expect(lines.flatMap(({ step, number }) => (step ? [[number, step.action]] : []))).toEqual(
      flatSteps(steps).map(({ step }, index) => [index, step.action]),
    )
  }
  await fc.assert(fc.property(anySteps, holds), SEEDED)
})

test('no edit breaks the nesting, and a move loses no step', async () => {
  const property = fc.property(anySteps, anyEdits, (steps, edits) => {
    let lines = linesOf(steps)
    for (const one of edits) {
      const next = apply(lines, one)
      const keys = new Set(next.map(({ key }) => key))
      const isMove = one[0] !== 'copy' && one[0] !== 'delete'
      expect(keys.size).toBe(isMove ? lines.length : next.length)
      expect(shapeOf(linesOf(stepsOf(next) as TaskStep[]))).toEqual(shapeOf(next))
      lines = next
    }
  })
  await fc.assert(property, SEEDED)
})

test('undo goes back through each state, and redo forward again', async () => {
  const property = fc.property(anySteps, anyEdits, (steps, edits) => {
    let history = historyOf(linesOf(steps))
    const states = new Set([history.present])
    for (const one of edits) {
      history = changed(history, apply(history.present, one))
      states.add(history.present)
    }
    for (const state of [...states].toReversed()) {
      expect(history.present).toBe(state)
      history = undone(history)
    }
    for (const state of states) {
      expect(history.present).toBe(state)
      history = redone(history)
    }
  })
  await fc.assert(property, SEEDED)
})

test('typing in one field is undone as one, and a change after undo drops the redo', () => {
  const typed = changed(changed(changed(historyOf(''), 'a', 'title'), 'ab', 'title'), 'ab!', 'note')
  expect(typed.past).toEqual(['', 'ab'])
  expect(changed(undone(typed), 'abc', 'title')).toMatchObject({ past: ['', 'ab'], future: [] })
})

test('a step is saved to the letter, unless its form left something to tidy', () => {
  const choice = { action: 'selectOption', target: '#a', labelOrValue: '' }
  const draft = draftOf(choice, { action: 'wait', seconds: '1.50' }, { action: 'click', target: '' })
  expect(taskOf('t', draft).steps.slice(0, 2)).toEqual([choice, { action: 'wait', seconds: 1.5 }])
  expect(draft.lines.map(isIncomplete)).toEqual([false, false, true])
})

test('an empty step asks for each of its fields once', () => {
  const { lines } = draftOf({
    action: 'forEachPage',
    itemSelector: '',
    fields: {},
    pagination: { next: '' },
    steps: [],
  })
  const required = ['step.itemSelector', 'step.fields', 'step.pagination.next'].map((path) => [
    path,
    { kind: 'required' },
  ])
  expect(lines.flatMap((line) => (line.step ? [...readLine(line).problems] : []))).toEqual(required)
})

test('a parameter reaches the later elements that its value named, and keeps them through a new name', () => {
  const draft = draftOf({ action: 'click', target: inRow('1001') }, { action: 'click', target: inRow('1001') })
  const made = withParameter(draft, draft.lines[1]?.key ?? '', { name: 'order', default: '1001' })
  const { steps, parameters } = taskOf('t', renamed(made, 'order', '订单'))
  expect(steps).toMatchObject([{ target: inRow('1001') }, { target: inRow('{{订单}}') }])
  expect(parameters).toEqual([{ name: '订单', default: '1001' }])
  expect(['Order', 'Order no. 2', '', 'today'].map((label) => freeName(made, label))).toEqual([
    'order2',
    'order_no',
    'value',
    'today2',
  ])
})

test('a row can be named only inside its loop', () => {
  const fill = { action: 'typeText', text: '{{row.id}} {{secret.KEY}} {{today}}' }
  const draft = draftOf(
    { action: 'extractList', itemSelector: 'tr', fields: { id: 'td' }, as: 'rows' },
    { action: 'forEach', rows: '{{rows}}', steps: [fill] },
    fill,
  )
  expect(namesAt(draft, 2)).toContain('row.id')
  expect([2, 4].map((index) => unknownNames(draft, index))).toEqual([[], ['row']])
})

test('an element that is picked again keeps its placeholders, or is refused', () => {
  expect(repicked(inRow('{{order}}'), inRow('1002'), { order: '1002' })).toMatchObject(inRow('{{order}}'))
  expect(repicked(inRow('{{row.id}}'), inRow('1003'), {})).toMatchObject(inRow('{{row.id}}'))
  expect(repicked(inRow('{{order}}'), { signs: { name: 'Ship all' } }, { order: '1002' })).toBeUndefined()
})

test('an element that is given other words loses the signs of the one that it was', () => {
  const signs = { ...inRow('1001').signs, href: '/ship/1001', attributes: { id: 'b1001', 'data-testid': 'ship' } }
  expect(withName(signs, 'Cancel')).toEqual({ ...inRow('1001').signs, name: 'Cancel' })
  expect(withRowText(signs, 0, '1002')).toEqual({ ...inRow('1002').signs, attributes: { 'data-testid': 'ship' } })
})

test('a played step is found after a move, and never guessed among twins', () => {
  const [next, wait] = [{ action: 'click', target: '#next' }, { action: 'reload' }]
  const [once, twice] = [linesOf([wait, next]), linesOf([wait, next, next])]
  expect(lineOfPlayed(once, next, 0, 'target')).toBe(once[1])
  expect(lineOfPlayed(twice, next, 2, 'target')).toBe(twice[2])
  expect(lineOfPlayed(twice, next, 0, 'target')).toBeUndefined()
})

test('two versions differ in the steps that changed', () => {
  const task = (...times: number[]): SavedTask =>
    taskOf('t', draftOf(...times.map((seconds) => ({ action: 'wait', seconds }))))
  const { head, lines } = changesBetween(task(1, 2, 3), task(1, 3, 4))
  expect(head).toEqual([])
  expect(lines.map(({ kind, item }) => [kind, item.number, item.step?.seconds])).toEqual([
    ['removed', 1, 2],
    ['added', 2, 4],
  ])
})
