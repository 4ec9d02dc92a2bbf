/** What a column is, judged by its name and its cells. */
import { RELATIVE_TIME } from '../../shared/ticking'

interface Column {
  name: string
  cells: readonly string[]
}

const NAMES_A_KEY =
  /(?:^|[^a-z])(?:id|key|sku|code|ref|reference|number|no|nr|isbn)(?:$|[^a-z])|[编单账帐货工学]号|编码|代码/i
const NAMES_A_PLACE = /^(?:#|no\.?|nr\.?|row|rank|pos|position|序号|序|排名|名次|行号)$/i
const NAMES_A_STATE = /status|state|stock|price|amount|total|count|qty|quantity|updated|状态|库存|价|金额|数量|更新/i
const AMOUNT = /\p{Sc}|%|元$|^[-+]?[\d\s]*\d[.,]\d[\d.,]*(?:\s*\p{L}{1,3})?$|^\d+\s+\p{L}+$/u
const DATE = /\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}(?!\d*-)|\d{1,2}[/.]\d{1,2}[/.]\d{2,4}|\d:\d\d/
const CODE = /^(?=.*\d)[#\w][\w./#-]*$/

/** A word such as "now" counts only by itself, and not in "Buy now". */
export const isRelativeTime = (text: string): boolean =>
  text.matchAll(RELATIVE_TIME).some(([time]) => time === text || !/^(?:now|today|今天)$/i.test(time))

export const isDate = (text: string): boolean => DATE.test(text)

/** It counts the rows, and so gives a row another number when one comes in above it. */
export function isRowNumber({ name, cells }: Column): boolean {
  const numbers = cells.map((cell) => (/^#?\d+[.)、]?$/.test(cell) ? Number(cell.replace(/\D/g, '')) : NaN))
  const [first = NaN] = numbers
  if (!numbers.every((number, index) => number === first + index)) return false
  if (NAMES_A_PLACE.test(name)) return first === 1 || (first - 1) % 5 === 0
  return first === 1 && cells.length > 1 && !NAMES_A_KEY.test(name) && !cells[0]?.startsWith('#')
}

/** How likely a row is to keep this cell for life. */
function steadiness({ name, cells }: Column): number {
  const most = (kind: RegExp): boolean => 2 * cells.filter((cell) => kind.test(cell)).length > cells.length
  if (most(/^https?:/)) return most(/[?&](?:utm_|spm|token|sid|session|ref|_=)/i) ? 0 : 4
  if (NAMES_A_STATE.test(name) || most(AMOUNT)) return 0
  if (NAMES_A_KEY.test(name)) return 6
  if (most(DATE)) return 1
  // A short bare number is more often a count.
  if (most(/^\d{1,3}$/)) return NAMES_A_PLACE.test(name) ? 5 : 0
  return most(CODE) ? 5 : 3
}

/** The names of the fewest steady columns that tell the rows apart. */
export function keyAmong(columns: readonly Column[]): string[] {
  const ranked = columns
    .filter(({ cells }) => cells.every(Boolean) && 2 * cells.filter(isRelativeTime).length <= cells.length)
    .toSorted((a, b) => steadiness(b) - steadiness(a))
  const steady = ranked.filter((column) => steadiness(column) > 0)
  const pairs = steady.flatMap((first, index) => steady.slice(index + 1).map((second) => [first, second]))
  const tellsApart = (key: readonly Column[]): boolean => {
    const rows = key[0]?.cells.map((_, row) => JSON.stringify(key.map(({ cells }) => cells[row])))
    return rows !== undefined && new Set(rows).size === rows.length
  }
  const alone = (some: Column[]): Column[][] => some.map((column) => [column])
  const key = [...alone(steady), ...pairs, steady, ...alone(ranked)].find(tellsApart) ?? columns
  return key.map(({ name }) => name)
}
