import { setImmediate as nextTurn } from 'node:timers/promises'
import { isRecord } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import { ENCODING_REMEDY, type Format, inBatches, type Row } from './format'
import { parseJson } from '../../shared/json'
import { checkJsonSize } from './json-size'
import { readText } from './read'

const LINES_FOR_EACH_TURN = 5000
const LONG_NUMBER = /[:,[]\s*-?\d{16}/

/** A whole number that JavaScript would round, such as a long id, stays text. */
const keepDigits = (_: string, value: unknown, { source = '' }: { source?: string } = {}): unknown =>
  typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value

const parse = (text: string, path: string, firstLine = 1): unknown =>
  parseJson(text, path, { firstLine, reviver: LONG_NUMBER.test(text) ? keepDigits : undefined })

const notRows = (cause: string): HandError =>
  new HandError('invalid_input', cause, { remedy: 'Give one object for each row, such as [{ "name": "Ada" }].' })

async function rowsOfLines(text: string, path: string): Promise<Row[]> {
  const rows: Row[] = []
  let [number, end] = [1, 0]
  // Not `split`: a list of all the lines of a file that is mostly empty ones would not fit in memory.
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    for (let at = index - 1; at >= end; at--)
      if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) number++
    end = index + line.length
    const row = parse(line, path, number)
    if (!isRecord(row)) throw notRows(`${path}, line ${number}: it is not an object.`)
    if (rows.push(row) % LINES_FOR_EACH_TURN === 0) await nextTurn()
  }
  return rows
}

/** The list itself, or the one list of objects in a wrapper such as `{ "rows": […] }`. */
function listIn(value: unknown, path: string): unknown[] {
  if (Array.isArray(value)) return value
  const lists = Object.values(isRecord(value) ? value : {}).filter((item) => Array.isArray(item))
  const [list, ...others] = lists.length > 1 ? lists.filter((items) => items.some(isRecord)) : lists
  if (list && others.length === 0) return list
  throw notRows(`${path} holds ${list ? 'several lists' : 'no list'} of rows.`)
}

function rowsOfList(text: string, path: string): Row[] {
  const list = listIn(parse(text, path), path)
  if (list.every(isRecord)) return list
  throw notRows(`${path}, row ${list.findIndex((row) => !isRecord(row)) + 1}: it is not an object.`)
}

/** Programs give either name to either format, so the text tells which it is. */
const reader =
  (startOfLines: RegExp): Format['read'] =>
  async (path, { encoding }) => {
    const text = await readText(path, { encoding, remedy: ENCODING_REMEDY })
    const isLines = startOfLines.test(text)
    checkJsonSize(text, path, isLines)
    return isLines ? rowsOfLines(text, path) : rowsOfList(text, path)
  }

export const json: Format = {
  read: reader(/^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/),

  async *write(rows) {
    let opening = '['
    for await (const batch of inBatches(rows)) {
      yield opening + batch.map((row) => `\n  ${JSON.stringify(row)}`).join(',')
      opening = ','
    }
    yield opening === '[' ? '[]\n' : '\n]\n'
  },
}

export const jsonLines: Format = {
  read: reader(/^(?!\s*\[)/),

  async *write(rows) {
    for await (const batch of inBatches(rows)) yield batch.map((row) => `${JSON.stringify(row)}\n`).join('')
  },
}
