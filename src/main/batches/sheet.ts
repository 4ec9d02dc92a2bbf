// Matches a table to a task's parameters, and checks every row.
import { hash } from 'node:crypto'
import { statSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Cells, type Fault, type Mapping, MAX_BATCH_ROWS } from '../../shared/batches'
import { isRecord, valueAt } from '../../shared/dotted-paths'
import { HandError, messageOf } from '../../shared/errors'
import { didYouMean } from '../../shared/nearest'
import { MASK } from '../../shared/runs'
import type { Parameter } from '../../shared/template-parameters'
import { type Cell, isFilled } from '../files/table'
import type { Procedure } from '../hands/definition'
import { withoutPasswords } from '../hands/sensitive'
import { plainName, valueOfCell } from './cells'

const MAX_FAULTS = 100
const ROWS_FOR_EACH_TURN = 1000

export interface SheetRow {
  /** Without passwords. */
  cells: Cells
  key: string
  /** As the task is given it. */
  given: Cells
}

export interface Sheet {
  columns: string[]
  mapping: Mapping
  rows: SheetRow[]
  faults: Fault[]
}

export interface SheetTerms {
  procedure: Pick<Procedure, 'parameters' | 'input'>
  /** What the user has mapped. */
  mapping: Mapping
  input: Cells
  /** Where relative paths begin. */
  folder: string
  /** Whether the caller may learn which files exist. */
  seesFiles?: boolean
}

const TOTAL = /^(?:(?:grand|sub)?totals?|sum|summe|gesamt|[合总總共小][计計]|汇总)$/
const NO_WORDS = { en: '', zh: '' }

/** A Hand that declares no inputs gets each column as text. */
const parametersFor = (names: string[]): Parameter[] =>
  names.map((name) => ({ name, type: 'text', required: false, label: NO_WORDS, help: NO_WORDS }))

function matchColumns(
  parameters: readonly Parameter[],
  columns: string[],
  terms: SheetTerms,
  faults: Fault[],
): Mapping {
  const found = new Map<string, string>()
  const named = (name: string): string[] =>
    columns.includes(name) ? [name] : columns.filter((column) => name && plainName(column) === plainName(name))
  const names = parameters.map(({ name }) => name)
  for (const name of Object.keys(terms.mapping).filter((each) => !names.includes(each)))
    faults.push({ message: `There is no parameter named ${name}.${didYouMean(name, names)}` })
  const lacking: Parameter[] = []
  for (const parameter of parameters) {
    const { name, label, required } = parameter
    const chosen = Object.hasOwn(terms.mapping, name) ? terms.mapping[name] : undefined
    const wanted = chosen === undefined ? [name, label.en, label.zh] : [chosen]
    const [column, second] = wanted.map(named).find(({ length }) => length > 0) ?? []
    if (second) faults.push({ message: `Both "${column}" and "${second}" could be the column for ${name}.` })
    if (column) found.set(name, column)
    else if (chosen) faults.push({ message: `There is no column "${chosen}".` })
    else if (valueAt(terms.input, name) !== undefined) continue
    else if (required) faults.push({ message: `No column is chosen for ${name}.` })
    else if (chosen === undefined) lacking.push(parameter)
  }
  // A misspelt header would otherwise give every row the default.
  const spare = columns.filter((column) => !found.values().some((used) => used === column))
  for (const { name } of lacking) {
    const hint = didYouMean(name, spare)
    if (hint) faults.push({ message: `No column is chosen for ${name}.${hint}` })
  }
  if (found.size === 0 && faults.length === 0) faults.push({ message: 'No column is named like a parameter.' })
  return Object.fromEntries(found)
}

function withValue(input: Cells, [key = '', ...rest]: string[], value: unknown): Cells {
  const inner = input[key]
  return { ...input, [key]: rest.length > 0 ? withValue(isRecord(inner) ? inner : {}, rest, value) : value }
}

const isMissingFile = ({ type }: Parameter, value: unknown): boolean =>
  type === 'file' && typeof value === 'string' && !statSync(value, { throwIfNoEntry: false })

export async function readSheet(table: Cells[], terms: SheetTerms): Promise<Sheet> {
  if (table.length === 0) throw new HandError('invalid_input', 'There are no rows below the header.', { field: 'rows' })
  if (table.length > MAX_BATCH_ROWS)
    throw new HandError('invalid_input', `A batch has at most ${MAX_BATCH_ROWS} rows.`, { remedy: 'Split the file.' })
  const { procedure, folder } = terms
  const columns = [...new Set(table.flatMap(Object.keys))]
  const isDeclared = procedure.parameters.length > 0
  const chosen = Object.keys(terms.mapping)
  const parameters = isDeclared ? procedure.parameters : parametersFor(chosen.length > 0 ? chosen : columns)
  const faults: Fault[] = []
  const mapping = matchColumns(parameters, columns, terms, faults)
  const isMatched = faults.length === 0
  const mapped = parameters
    .flatMap((parameter) =>
      Object.hasOwn(mapping, parameter.name) ? { parameter, column: mapping[parameter.name] ?? '' } : [],
    )
    .toSorted((a, b) => (a.parameter.name < b.parameter.name ? -1 : 1))

  function readRow(raw: Cells, row: number): SheetRow {
    const own: Fault[] = []
    const cells = withoutPasswords([], raw) as Cells
    const values: unknown[] = []
    let given = terms.input
    for (const { parameter, column } of mapped) {
      const { name, type } = parameter
      if (type === 'secret' && !isRecord(raw[column])) cells[column] = MASK
      try {
        if (raw[column] === MASK) throw new Error('passwords are not kept, so it must be read from the file.')
        const value = valueOfCell(raw[column], parameter, folder)
        if (terms.seesFiles && isMissingFile(parameter, value)) throw new Error(`there is no file ${String(value)}.`)
        if (value !== undefined) given = withValue(given, isDeclared ? name.split('.') : [name], value)
        // A password can be guessed from its hash, and a file may be named from another folder.
        if (cells[column] !== MASK) values.push(name, type === 'file' ? raw[column] : value)
      } catch (error) {
        own.push({ row, column, message: messageOf(error) })
      }
    }
    for (const { path, message } of procedure.input.safeParse(given).error?.issues ?? []) {
      const field = path.join('.')
      const column = mapped.find(({ parameter }) => `${field}.`.startsWith(`${parameter.name}.`))?.column
      if (column && own.some((known) => known.column === column)) continue
      own.push({ row, column, message: column || !field ? message : `${field}: ${message}` })
    }
    if (isMatched && faults.length < MAX_FAULTS) faults.push(...own)
    return { cells, given, key: hash('sha256', JSON.stringify(values), 'base64url') }
  }

  const rows: SheetRow[] = []
  for (const raw of table) if (rows.push(readRow(raw, rows.length + 1)) % ROWS_FOR_EACH_TURN === 0) await nextTurn()
  const [column, caption] = Object.entries(table.at(-1) ?? {}).find(([, cell]) => isFilled(cell as Cell)) ?? []
  if (rows.length > 1 && TOTAL.test(plainName(String(caption))))
    faults.push({ row: rows.length, column, message: 'it looks like a row of totals. Delete it, or move it up.' })
  return { columns, mapping, rows, faults }
}
