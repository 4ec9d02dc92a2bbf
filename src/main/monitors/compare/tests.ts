import { HandError } from '../../../shared/errors'
import type { Test } from '../../../shared/monitors'
import { type DecimalMark, type NumberProblem, readNumber } from '../../../shared/numbers'

export type NumberTest = Extract<Test, { value: number }>

export const isNumberTest = (test: { type: string }): test is NumberTest => ['below', 'above'].includes(test.type)

const NARROWER = 'Watch a smaller part, or leave the rest out with ignore or ignoreText.'
const PROBLEMS: Record<NumberProblem, [cause: string, remedy: string]> = {
  none: ['There is no number in', 'Check the selector against the page, or pick the element again.'],
  several: ['There is more than one number in', NARROWER],
  unclear: ['It is not clear how to read the number in', 'Name the language of its numbers, such as "locale": "de".'],
}

export function unreadable(problem: NumberProblem, text: string, field: string): HandError {
  const [cause, remedy] = PROBLEMS[problem]
  const shown = text.replaceAll(/\s+/g, ' ').slice(0, 100).toWellFormed()
  return new HandError('invalid_input', `${cause} "${shown}".`, {
    field: problem === 'unclear' ? 'locale' : field,
    remedy,
  })
}

export const passes = ({ type, value }: NumberTest, number: number): boolean =>
  type === 'below' ? number < value : number > value

/** Case and spacing don't count, and Chinese has no spaces but those of its layout. */
const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, '')
    .trim()

/** Whether a text passes a test. One without a number, such as "Sold out", is neither below nor above. */
export function holds(test: Test, text: string, figures = text, mark?: DecimalMark): boolean {
  if (isNumberTest(test)) {
    const { value, problem } = readNumber(figures, mark)
    if (problem && problem !== 'none') throw unreadable(problem, figures, `list.fieldMappings.${test.field}`)
    return value !== undefined && passes(test, value)
  }
  if (test.type === 'equals') return folded(text) === folded(test.text)
  return folded(text).includes(folded(test.text)) === (test.type === 'contains')
}
