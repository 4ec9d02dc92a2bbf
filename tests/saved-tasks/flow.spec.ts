import type { TaskOutput } from '../../src/shared/saved-tasks.ts'
import { expect, test } from '../support/fixtures.ts'
import { failureOf, formOf, reply } from '../tasks/support.ts'
import { form, noting, play, save } from './support.ts'

const open = (url: string) => ({ action: 'gotoAndWait', url })

test('loops go over pages and rows, with conditions, and name the rounds that they skip', async ({ hand, serve }) => {
  const posted: string[] = []
  const list = (ids: number[], next = '') =>
    `<ul>${ids.map((id) => `<li><b>${id}</b> <i>$${id},000.00</i>`).join('')}</ul>${next && `<a href="${next}">Next</a>`}`
  const { base } = await serve({
    ...noting(posted),
    '/': list([1, 2], '/2'),
    '/2': list([3, 4, 5]),
    '/order': (request, response) => {
      const id = request.url?.at(-1)
      reply(
        response,
        id === '4' ? 'Gone' : form(`<button name="id" value="${id}">Mark</button>${id === '3' ? '<em>Held</em>' : ''}`),
      )
    },
  })
  const mark = [
    open(`${base}/order?id={{row.id}}`),
    {
      action: 'if',
      condition: { type: 'element', target: 'em' },
      steps: [{ action: 'readText', target: 'em', as: 'outcome' }],
      otherwise: [
        { action: 'click', target: 'button', timeout: 0.3 },
        { action: 'check', condition: { type: 'text', text: 'Thanks' } },
        { action: 'readText', target: 'h1', as: 'outcome' },
      ],
    },
  ]
  await save(hand, {
    id: 'mark',
    parameters: [{ name: 'least', type: 'number', default: 1500 }],
    steps: [
      open(base),
      { action: 'click', target: '{{nothing}}', disabled: true },
      {
        action: 'forEachPage',
        itemSelector: 'li',
        fields: { id: 'b', total: 'i' },
        pagination: { next: 'a' },
        as: '_orders',
        steps: [{ action: 'js', source: '{{page.number}}', as: 'pages' }],
      },
      {
        action: 'forEach',
        rows: '{{_orders}}',
        onError: 'skip',
        steps: [{ action: 'if', condition: { type: 'above', value: '{{row.total}}', to: '{{least}}' }, steps: mark }],
      },
    ],
  })
  const { values, skipped } = await play(hand, 'mark')
  expect(posted).toEqual(['2', '5'])
  expect(values).toEqual({ pages: [1, 2], outcome: [null, 'Thanks', 'Held', null, 'Thanks'] })
  expect(skipped).toEqual([{ step: 5, error: expect.stringContaining('Step 10 (click)') }])
})

test('a step is tried again only if it never reached the page, and a check stops the run', async ({ hand, serve }) => {
  let presses = 0
  const { base } = await serve({
    '/': `<body><script>setTimeout(() => document.body.innerHTML = '${form('<button>Go</button>')}', 100)</script>`,
    '/late': `<button onclick="setTimeout(() => document.body.innerHTML = '${form('<input type=submit>').replaceAll('"', '')}', 700)">Go</button>`,
    '/sent': () => void presses++,
  })
  const retried = { action: 'click', target: 'input', timeout: 0.3, onError: 'retry' }
  await save(hand, { id: 'retry', steps: [open(`${base}/late`), { action: 'click', target: 'button' }, retried] })
  expect(await failureOf(hand, 'retry', {})).toContain('The action was done')
  expect(presses).toBe(1)

  const check = { action: 'check', condition: { type: 'element', target: 'button', not: true }, timeout: 0 }
  await save(hand, { id: 'checked', steps: [open(base), check, { action: 'click', target: 'button' }] })
  expect(await failureOf(hand, 'checked', {})).toContain('Step 2 (check): The check failed: the element is there.')
  expect(presses).toBe(1)
})

test('a form that is held back or refused fails the task, unless later steps put that right', async ({
  hand,
  serve,
}) => {
  const page = form('<input name="mail" type="email"><button>Go</button>')
  const { base } = await serve({
    '/': page,
    '/sent': async (request, response) =>
      reply(
        response,
        (await formOf(request)).get('mail') === 'a@b' ? 'Thanks' : `<p role="alert">Invalid address</p>${page}`,
      ),
  })
  const send = (text: string) => [
    { action: 'fillInput', target: 'input', text },
    { action: 'click', target: 'button' },
  ]
  const task = { id: 'mail', parameters: [{ name: 'mail' }], steps: [open(base), ...send('slip'), ...send('{{mail}}')] }
  const outcomes = await hand.run<string[]>(`await saveTask(${JSON.stringify(task)})
    return Promise.all(['a@b', 'nobody', 'c@d'].map((mail) => runTemplate('mail', { mail }).then(() => 'done', String)))`)
  expect(outcomes).toEqual(
    ['done', 'Step 5 (click): The form was not sent', 'Invalid address'].map((words) => expect.stringContaining(words)),
  )
})

test('one step, or those from a step on, play in the current tab', async ({ hand, serve }) => {
  const posted: string[] = []
  const { base } = await serve({ ...noting(posted), '/': form('<input name="a"><input name="b"><button>Go</button>') })
  const fill = (name: string, text: string) => ({ action: 'fillInput', target: `[name=${name}]`, text })
  const task = {
    id: 'draft',
    parameters: [{ name: 'unused' }],
    steps: [
      fill('a', '{{unused}}'),
      { action: 'if', condition: { type: 'set', value: '' }, steps: [fill('b', '{{kept}}'), fill('a', 'second')] },
      { action: 'click', target: 'button' },
    ],
  }
  const [between] = await hand.run<[string, TaskOutput]>(`const task = ${JSON.stringify(task)}
    await gotoAndWait('${base}')
    await playTaskSteps(task, { from: 2, to: 2, values: { kept: 'first' } })
    return [await readText('[name=a]'), await playTaskSteps(task, { from: 3 })]`)
  expect([between, ...posted]).toEqual(['', 'second|first'])
})
