/** Reads a JSON address as if it were a page. Selectors are dotted paths, in which `*` is any key. */
import { HandError, messageOf } from '../../../shared/errors'
import type { Content, ContentQuery, SeenRow } from '../../../shared/in-page/content'

const MAX_DEPTH = 100

const isBranch = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

/** `$.items[0].name` is `items.0.name`. */
const keysOf = (path: string): string[] =>
  path
    .replace(/^\$/, '')
    .replaceAll(/\[["']?(.{0,500}?)["']?\]/g, (_whole, key: string) => `.${key || '*'}`)
    .split('.')
    .filter(Boolean)

const keysIn = (branch: Record<string, unknown>, key: string): string[] =>
  key === '*' ? Object.keys(branch) : Object.hasOwn(branch, key) ? [key] : []

const select = (roots: unknown[], keys: string[]): unknown[] =>
  keys.reduce(
    (values, key) => values.filter(isBranch).flatMap((branch) => keysIn(branch, key).map((own) => branch[own])),
    roots,
  )

function drop(data: unknown, path: string): void {
  const keys = keysOf(path)
  const last = keys.pop() ?? ''
  for (const branch of select([data], keys).filter(isBranch)) for (const key of keysIn(branch, last)) delete branch[key]
}

/** A line for each value, whatever the order of an object's keys. An array's items go unnumbered, so that one more is one change. */
function linesOf(value: unknown, path = '', depth = 0): string[] {
  if (!isBranch(value) || depth > MAX_DEPTH) return [`${path && `${path}: `}${String(value)}`]
  const keys = Array.isArray(value) ? Object.keys(value) : Object.keys(value).sort()
  if (keys.length === 0) return linesOf(Array.isArray(value) ? '[]' : '{}', path)
  const below = (key: string): string => (Array.isArray(value) ? `${path}[]` : path ? `${path}.${key}` : key)
  return keys.flatMap((key) => linesOf(value[key], below(key), depth + 1))
}

const textOf = (values: unknown[]): string => values.flatMap((value) => linesOf(value)).join('\n')

/** In JSON, 1.299 is never a thousand, which a fourth decimal makes plain. */
const figuresOf = (text: string | null): string | null => text && text.replace(/^-?\d+\.\d{3}$/, '$&0')

function parse(source: string): unknown {
  // Ids too large for a number would lose their last digits.
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value
  try {
    return JSON.parse(source, /\d{16}/.test(source) ? keepDigits : undefined)
  } catch (error) {
    throw new HandError('navigation_failed', `The address gave broken JSON: ${messageOf(error)}`)
  }
}

export function readJson(source: string, { selector = '', ignore = [], list, figures }: ContentQuery): Content {
  const data = parse(source)
  for (const path of ignore) drop(data, path)
  const parts = select([data], keysOf(selector))
  if (!list) {
    const text = textOf(parts)
    return { text, figures: figures && (figuresOf(text) ?? ''), matches: parts.length, loaders: [] }
  }
  const keys = keysOf(list.itemSelector)
  const lists = select(parts, keys.at(-1) === '*' ? keys.slice(0, -1) : keys).filter(isBranch)
  const rows = select(lists, ['*']).map((item): SeenRow => {
    const entries = Object.entries(list.fieldMappings).map(([name, path]): [string, string | null] => {
      const values = select([item], keysOf(path)).filter((value) => value !== null)
      return [name, values.length > 0 ? textOf(values) : null]
    })
    const cells = Object.fromEntries(entries)
    return {
      cells,
      figures: figures && Object.fromEntries(figures.map((name) => [name, figuresOf(cells[name] ?? null)])),
    }
  })
  return { text: '', rows: lists.length > 0 ? rows : undefined, matches: rows.length, loaders: [] }
}
