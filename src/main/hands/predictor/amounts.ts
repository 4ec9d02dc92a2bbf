/** The numbers of one column, which all have the same decimal mark. */
import { HandError } from '../../../shared/errors'
import { type DecimalMark, readNumber } from '../../../shared/numbers'
import { median } from './statistics'

const CURRENCY = /\b(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|[A-Z]{1,2}(?=\$))/g
const SCIENTIFIC = /^[-+]?\d(?:[.,]\d+)?e[-+]?\d+$/i

const textOf = (cell: unknown): string =>
  String(cell ?? '')
    .normalize('NFKC')
    .trim()

/** Anything without a digit, such as n/a, stands for a missing value, and so does a spreadsheet's error. */
export const hasDigit = (cell: unknown): boolean =>
  /\p{Nd}/u.test(textOf(cell)) && !/^(?:#DIV\/0|Err:\d)/i.test(textOf(cell))

/** Unlike a label such as "Store 12" or "2号店". */
export const isAmount = (cell: unknown): boolean =>
  SCIENTIFIC.test(textOf(cell)) ||
  (/^[^\p{L}\d]*\d[^\p{L}]*(?:[\p{L}°/]{1,8}\d?)?$/u.test(textOf(cell).replaceAll(CURRENCY, '')) &&
    !/\d[号店楼班组区月日]/.test(textOf(cell)) &&
    amountIn(cell, '.') !== undefined)

function amountIn(cell: unknown, mark: DecimalMark | undefined): number | undefined {
  if (typeof cell === 'number') return cell
  const text = textOf(cell)
  if (/^-?\d+$/.test(text) || SCIENTIFIC.test(text)) return Number(text.replace(',', '.'))
  // In a column of amounts, brackets and a minus behind always mean less than nothing.
  return readNumber(text.replace(/^\((.*)\)$|^([^-]*)-$/, '-$1$2'), mark).value
}

/** What the cells that can be read in only one way say of those like 1,234. */
function markShownBy(clear: unknown[], unclear: unknown[]): DecimalMark | undefined {
  const shown = new Set<DecimalMark>()
  for (const text of clear.filter((cell) => typeof cell === 'string')) {
    const marks = text.match(/[.,](?=\d)/g) ?? []
    const isGrouping = marks.length > 1 && new Set(marks).size === 1
    if (marks.length > 0) shown.add((marks.at(-1) === ',') === isGrouping ? '.' : ',')
  }
  if (shown.size > 0) return shown.size === 1 ? [...shown][0] : undefined
  const sizeOf = (cells: unknown[], mark: DecimalMark): number =>
    Math.log10(median(cells.map((cell) => Math.abs(amountIn(cell, mark) ?? 0)).filter(Boolean)))
  return (['.', ','] as const).find((mark) => Math.abs(sizeOf(unclear, mark) - sizeOf(clear, mark)) < 1)
}

/** NaN for a missing value. `usual` is the mark where the numbers themselves don't tell. */
export function readAmounts(
  cells: unknown[],
  column: string,
  marks: { given?: DecimalMark; usual?: DecimalMark },
): number[] {
  const plain = cells.map((cell) => (hasDigit(cell) ? amountIn(cell, marks.given) : NaN))
  const unclear = cells.filter((_, at) => plain[at] === undefined)
  const withLetters = cells.filter(
    (cell) => hasDigit(cell) && /\d[a-jln-z]|[a-z]\d/i.test(textOf(cell)) && !SCIENTIFIC.test(textOf(cell)),
  )
  // A letter among the digits of a few cells is a slip, and in most of them a unit.
  const bad =
    unclear.find((cell) => amountIn(cell, '.') === undefined) ??
    (withLetters.length < cells.length / 4 ? withLetters[0] : undefined)
  if (bad !== undefined) {
    throw new HandError('invalid_input', `"${textOf(bad)}" in the column "${column}" is not a number.`, {
      field: 'inputPath',
      remedy: 'Correct that cell, or empty it.',
    })
  }
  if (unclear.length === 0) return plain.map((value) => value ?? NaN)
  const mark =
    markShownBy(
      cells.filter((_, at) => Number.isFinite(plain[at])),
      unclear,
    ) ?? marks.usual
  if (mark) return plain.map((value, at) => value ?? amountIn(cells[at], mark) ?? NaN)
  const [point, comma] = [amountIn(unclear[0], '.'), amountIn(unclear[0], ',')]
  throw new HandError('invalid_input', `Is "${textOf(unclear[0])}" in the column "${column}" ${point} or ${comma}?`, {
    field: 'decimalMark',
    remedy: 'Set decimalMark to "." or ",".',
  })
}
