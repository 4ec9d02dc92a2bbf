// A task as a script for `hand run`.
import { isCommandName, specOf } from '../../../shared/commands/catalogue'
import type { LeftOut } from '../../../shared/commands/task-formats'
import { formOf, type SavedTask } from '../../../shared/saved-tasks'
import {
  argumentsOf,
  type CommandStep,
  type Condition,
  flatSteps,
  isFlowStep,
  type TaskStep,
} from '../../../shared/task-steps'
import { carried, misfit } from './misfit'
import { argumentOf, keyOf, literal, textOf, valueNamed } from './script-values'

/** Each is written only into a script that calls it. One calls only those below it. */
const AIDS = {
  holds: `async function holds(condition, seconds, message) {
  for (const end = Date.now() + seconds * 1000; !(await condition()); await wait(0.1))
    if (Date.now() >= end) throw new Error(message)
}`,
  shows: `const shows = (target) =>
  waitForElement(target, { timeout: 1 }).then(
    () => true,
    (error) => (['element_not_found', 'timeout'].includes(error.code) ? false : Promise.reject(error)),
  )`,
  tidy: String.raw`const tidy = (value) => text(value ?? '').replace(/\s+/g, ' ').trim()`,
  quoted: String.raw`const quoted = (value) => text(value).replace(/["\\]/g, '\\$&')`,
  text: `const text = (value) => (typeof value === 'string' ? value : JSON.stringify(known(value)))`,
  known: `function known(value) {
  if (value === undefined) throw new Error('A value is missing. Give the parameters with --input.')
  return value
}`,
}

const comment = (text: string): string => `// ${text.replaceAll(/\s+/g, ' ')}`
const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`)
const keptIn = (steps: TaskStep[]): string[] =>
  flatSteps(steps).flatMap(({ step, isOn }) => (isOn && 'as' in step && step.as) || [])

export function scriptOf(task: SavedTask): { text: string; leftOut: LeftOut[] } {
  const leftOut: LeftOut[] = []
  const order = flatSteps(task.steps).map(({ step }) => step)
  const secrets = new Set(task.parameters.filter(({ type }) => type === 'secret').map(({ name }) => name))

  function callOf(step: CommandStep): string {
    const { action, as } = step
    if (!isCommandName(action)) return misfit('it is no command')
    const given = Object.entries(argumentsOf(step)).filter(([, value]) => value !== undefined)
    const named = new Map(given.map(([name, value]) => [name, argumentOf(action, name, value, secrets)]))
    const { positional = [] } = specOf(action)
    const inOrder = positional.map((name) => named.get(name) ?? 'undefined')
    const options = [...named].filter(([name]) => !positional.includes(name)).map(([name, code]) => `${name}: ${code}`)
    while (inOrder.at(-1) === 'undefined') inOrder.pop()
    // An object in the last place would be taken for the options.
    if (options.length > 0 || inOrder.at(-1)?.startsWith('{ join:')) inOrder.push(`{ ${options.join(', ')} }`)
    return `${as ? `${valueNamed(as)} = ` : ''}await ${action}(${inOrder.join(', ')})`
  }

  function testOf(condition: Condition): string {
    const tidied = (text: string): string => `tidy(${textOf(text)})`
    switch (condition.type) {
      case 'element':
        return `await shows(${argumentOf('waitForElement', 'target', condition.target, secrets)})`
      case 'text':
        return `tidy(await readText()).includes(${tidied(condition.text)})`
      case 'address':
        return `decodeURI((await currentTab()).url).includes(decodeURI(${tidied(condition.text)}))`
      case 'set':
        return `!['', '[]', 'false'].includes(${tidied(condition.value)})`
      case 'equals':
        return `${tidied(condition.value)} === ${tidied(condition.to)}`
      case 'contains':
        return `${tidied(condition.value)}.includes(${tidied(condition.to)})`
      default:
        return misfit('it compares numbers')
    }
  }
  const conditionOf = (condition: Condition): string => (condition.not ? `!(${testOf(condition)})` : testOf(condition))

  function linesOf(step: TaskStep): string[] {
    if (step.onError === 'skip') misfit('it goes on after an error')
    if (!isFlowStep(step)) return [callOf(step)]
    switch (step.action) {
      case 'if': {
        const opening = `if (${conditionOf(step.condition)}) {`
        const otherwise = step.otherwise?.length ? ['} else {', ...indented(blockOf(step.otherwise))] : []
        return ['await waitForLoad()', opening, ...indented(blockOf(step.steps)), ...otherwise, '}']
      }
      case 'check': {
        const { condition, timeout = 10, message = 'A check failed.' } = step
        return [`await holds(async () => ${conditionOf(condition)}, ${timeout}, ${textOf(message)})`]
      }
      case 'forEach':
        if (keptIn(step.steps).length > 0) misfit('it is a loop that keeps results')
        return [
          `for (${valueNamed(step.item ?? 'row')} of ${textOf(step.rows)}) {`,
          ...indented(blockOf(step.steps)),
          '}',
        ]
      default:
        return misfit('only a saved task can have it')
    }
  }

  const blockOf = (steps: TaskStep[]): string[] =>
    steps.flatMap((step) => {
      if (step.disabled) return []
      const lines = carried(leftOut, order.indexOf(step), step.action, () => linesOf(step))
      const missing =
        lines.length > 0 ? [] : [comment(`Step ${order.indexOf(step) + 1} (${step.action}) belongs here.`)]
      return [...(step.note ? [comment(step.note)] : []), ...lines, ...missing]
    })

  const body = blockOf(task.steps)
  const start = formOf(task).map(({ name, default: fallback }) => {
    const given = valueNamed(name).replace('values', 'input?').replace('?[', '?.[')
    return `  ${keyOf(name)}: ${fallback === undefined ? `known(${given})` : `${given} ?? ${literal(fallback)}`},`
  })
  const output = [...new Set(keptIn(task.steps))].filter((name) => !name.startsWith('_'))
  const printed = output.map((name) => `${keyOf(name)}: ${valueNamed(name)}`).join(', ')
  let code = ['const values = {', ...start, '}', '', ...body, `cliLog(JSON.stringify({ ${printed} }))`, ''].join('\n')
  for (const [name, aid] of Object.entries(AIDS)) if (code.includes(`${name}(`)) code = `${aid}\n\n${code}`
  // A script that lacks a step must not pass for the task.
  const gaps = leftOut.map(
    ({ step, reason }) => `throw new Error(${literal(`Write step ${step} yourself: ${reason}.`)})`,
  )
  return { text: [comment(task.title), ...gaps, '', code].join('\n'), leftOut }
}
