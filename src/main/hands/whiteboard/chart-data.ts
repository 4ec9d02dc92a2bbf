/** A chart's data, from each of the forms that people and agents give it in. */
import { isRecord, isText } from '../../../shared/dotted-paths'
import { HandError } from '../../../shared/errors'
import { columnsOf } from '../../../shared/results'
import type { ChartData, DrawingOf } from '../../../shared/whiteboard/board'
import { CHART_COLORS } from '../../../shared/whiteboard/chart'
import { cellsOfText } from '../../files/csv'
import { readAmounts } from '../predictor/amounts'
import { isBlank, isName, nameOf, type Table, tableOfLines, trimmed, withoutTotals } from './chart-table'

const MAX_LABELS = 1000
const MAX_TEXT_CHARS = 200_000
const MAX_VALUE = 1e18
const FORMS = 'Give a label and a number on each line, rows, or { labels, values }.'

const refusal = (message: string, remedy = FORMS): HandError =>
  new HandError('invalid_input', message, { field: 'data', remedy })

const tooMany = (): HandError => refusal(`A chart has at most ${MAX_LABELS} labels.`, 'Sum them up first.')

function tableOfSeries(labels: unknown[], given: Record<string, unknown>): Table {
  const series = [given.series ?? given.datasets ?? given].flat().map((one) => {
    const values = isRecord(one) ? (one.values ?? one.data) : undefined
    if (isRecord(one) && Array.isArray(values) && values.length === labels.length)
      return { name: one.name ?? one.label, values }
    throw refusal(`Each series needs ${labels.length} values, one for each label.`)
  })
  return {
    names: ['', ...series.map(({ name }) => name)],
    rows: labels.map((label, at) => [label, ...series.map(({ values }) => values[at])]),
  }
}

/** People also type "North: 1,200", "North 120" and a Chinese comma. */
function delimited(data: string): string {
  const text = data.replace(/^\uFEFF/, '').replace(/^(?:# (?=.*[:：] ?\S).*[\r\n]+)+/, '')
  if (/[;\t|"]/.test(text)) return text
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim())
  const colon = /(?:: |：)(?=\P{L}{0,20}\d)/u
  if (lines.every((line) => !line || colon.test(line))) return lines.map((line) => line.replace(colon, '\t')).join('\n')
  const mark = /[,，]/.test(text) ? new RegExp(`[,，]|${colon.source}`, 'gu') : /: |：| (?=\S+$)/
  return lines.map((line) => line.replace(mark, '\t')).join('\n')
}

/** Forms and agents often give JSON as text. */
function unwrapped(data: unknown): unknown {
  try {
    return isText(data) && /^\s*[[{]/.test(data) ? JSON.parse(data) : data
  } catch {
    return data
  }
}

async function tableOf(data: unknown): Promise<Table> {
  if (isText(data)) {
    if (data.length > MAX_TEXT_CHARS) throw tooMany()
    return tableOfLines(await cellsOfText(delimited(data), 'data'))
  }
  if (isRecord(data))
    return Array.isArray(data.labels) ? tableOfSeries(data.labels, data) : { names: [], rows: Object.entries(data) }
  if (!Array.isArray(data)) throw refusal('The chart has no numbers.')
  if (data.length > 2 * MAX_LABELS) throw tooMany()
  if (data.every(Array.isArray)) return tableOfLines(data.map((cells, number) => ({ number, cells })))
  if (!data.every(isRecord)) return { names: [], rows: data.map((value, at) => [at + 1, value]) }
  // JavaScript puts keys such as 2024 first, so the labels are in the first column that has another name.
  const columns = columnsOf(data)
  const first = columns.find((name) => !/^\d+$/.test(name) && name !== 'value') ?? ''
  const names = [first, ...columns.filter((name) => name !== first)]
  const table = trimmed({ names, rows: data.map((row) => names.map((name) => row[name])) })
  return table.names.slice(1).join() === 'value' ? { ...table, names: [] } : table
}

function valuesOf(rows: unknown[][], column: number): (number | null)[] {
  const cells = rows.map((row) => row[column])
  const cellAt = (at: number): string => `"${nameOf(cells[at])}" beside "${nameOf(rows[at]?.[0])}"`
  if (cells.some(isName)) throw refusal(`${cellAt(cells.findIndex(isName))} is no number.`)
  return readAmounts(cells, String(column + 1), { usual: '.' }).map((value, at) => {
    if (Math.abs(value) > MAX_VALUE)
      throw refusal(`${cellAt(at)} is too large to draw.`, 'Give the numbers in a larger unit.')
    return Number.isNaN(value) ? null : value
  })
}

function checkPie({ series }: ChartData): void {
  const values = series[0]?.values.map((value) => value ?? 0) ?? []
  const remedy = 'Use a bar chart.'
  if (series.length > 1) throw refusal('A pie has one series.', remedy)
  if (values.length > CHART_COLORS.length) throw refusal(`A pie has at most ${CHART_COLORS.length} slices.`, remedy)
  if (Math.min(...values) < 0 || Math.max(...values) === 0) throw refusal('A pie needs values above zero.', remedy)
}

export async function chartData(data: unknown, type: DrawingOf<'chart'>['chartType']): Promise<ChartData> {
  const table = await tableOf(unwrapped(data))
  // A total would always be half of the pie.
  const { names, rows, leftOut = [] } = type === 'pie' ? withoutTotals(table) : table
  if (rows.length > MAX_LABELS) throw tooMany()
  const count = Math.max(0, ...rows.map((cells) => cells.findLastIndex((cell) => !isBlank(cell))))
  if (count > CHART_COLORS.length) throw refusal(`A chart has at most ${CHART_COLORS.length} series.`, 'Split it.')
  const series = Array.from({ length: count }, (_, at) => {
    const name = nameOf(names[at + 1] ?? (count > 1 ? at + 1 : ''))
    return { name, values: valuesOf(rows, at + 1) }
  })
  if (series.every(({ values }) => values.every((value) => value === null))) throw refusal('The chart has no numbers.')
  const chart = { labels: rows.map(([label]) => nameOf(label)), series, ...(leftOut.length > 0 && { leftOut }) }
  if (type === 'pie') checkPie(chart)
  return chart
}
