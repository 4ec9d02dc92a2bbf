import { isText } from './dotted-paths'
import type { LastingTarget, Repair, RowText } from './signs'

const WORDS = ['name', 'label', 'section', 'dialog'] as const
/** Chinese has no spaces between its words. */
const PART_OF_WORD = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]`
/** A shorter value, such as a quantity, is in a text by chance. */
const MIN_PART = 3

const hasParameter = (value: unknown): boolean => JSON.stringify(value ?? '').includes('{{')
const escaped = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&')

/**
 * Puts `{{name}}` where a sign holds that parameter's value. If that names the row or the element, the signs that were
 * true of the one example alone are dropped.
 */
export function withParameters({ signs }: LastingTarget, values: Record<string, unknown>): LastingTarget {
  const names = new Map(
    Object.entries(values)
      .filter(([, value]) => (isText(value) && value.trim()) || typeof value === 'number')
      .map(([name, value]) => [String(value).trim(), name]),
  )
  const parts = [...names.keys()]
    .filter((value) => value.length >= (/\p{Script=Han}/u.test(value) ? 2 : MIN_PART))
    .toSorted((one, other) => other.length - one.length)
  const pattern = new RegExp(
    `(?<!${PART_OF_WORD})(?:${parts.map(escaped).join('|') || '(?!)'})(?!${PART_OF_WORD})`,
    'gu',
  )
  const placeholder = (value: string): string => `{{${names.get(value)}}}`
  const put = (text: string): string => (names.has(text) ? placeholder(text) : text.replace(pattern, placeholder))

  const next = { ...signs }
  // A field labelled "Title" is the same field whatever is typed into it.
  const isTypedInto = /^(?:textbox|searchbox|spinbutton|combobox)$/.test(signs.role ?? '')
  for (const sign of WORDS) {
    const text = signs[sign]
    if (text && !(isTypedInto && sign === 'name')) next[sign] = put(text)
  }
  const named = (texts: RowText[] = []): RowText[] =>
    texts.map((one) => ({ ...one, text: put(one.text) })).filter(({ text }) => hasParameter(text))
  const keys = named(signs.row)
  const others = named(signs.beside?.filter(({ text }) => text.length >= MIN_PART || !/^\d+$/.test(text)))
  // What a run types into a row is often in it already, and must not become what the row is known by.
  const row = keys.length > 0 || isTypedInto ? keys : others
  if (row.length === 0 && !hasParameter(next.name)) return { signs: next }

  const { href: _href, attributes = {}, ...rest } = next
  const { id: _id, value: _value, ...general } = attributes
  const kept = Object.entries(general).filter(([, value]) => put(value) === value && !/\d/.test(value))
  const isRowKept = row.length === 0 && signs.role !== 'link'
  return {
    signs: {
      ...rest,
      attributes: kept.length > 0 ? Object.fromEntries(kept) : undefined,
      row: isRowKept ? signs.row : row.length > 0 ? row : undefined,
      beside: isRowKept ? signs.beside : undefined,
    },
  }
}

/** The saved target once a repair is accepted. Its parameters stay, and so does its row. */
export function repaired(
  { signs }: LastingTarget,
  { after, changed }: Pick<Repair, 'after' | 'changed'>,
): LastingTarget {
  const taken = changed.filter((sign) => !hasParameter(signs[sign])).map((sign) => [sign, after[sign]])
  return { signs: { ...signs, ...Object.fromEntries(taken) } }
}
