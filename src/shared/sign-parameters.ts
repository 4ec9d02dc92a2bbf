import { isText } from './dotted-paths'
import { literally } from './escapes'
import { isPassing } from './sign-texts'
import type { LastingTarget, Repair, RowText } from './signs'

/** Chinese has no spaces between its words. */
const PART_OF_WORD = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]`
/** A shorter value, such as a quantity, is in a text by chance. */
const MIN_PART = 3
const TYPED_INTO = /^(?:textbox|searchbox|spinbutton|combobox)$/

const hasParameter = (value: unknown): boolean => JSON.stringify(value ?? '').includes('{{')

/** Gives what turns each of the values in a text into its placeholder. */
function placing(values: Record<string, unknown>): (text: string) => string {
  const names = new Map(
    Object.entries(values)
      .filter(([, value]) => (isText(value) && value.trim()) || typeof value === 'number')
      .map(([name, value]) => [String(value).trim().toLowerCase(), `{{${name}}}`]),
  )
  const parts = [...names.keys()]
    .filter((value) => value.length >= (/\p{Script=Han}/u.test(value) ? 2 : MIN_PART))
    .toSorted((one, other) => other.length - one.length)
  const pattern = new RegExp(
    `(?<!${PART_OF_WORD})(?:${parts.map(literally).join('|') || '(?!)'})(?!${PART_OF_WORD})`,
    'giu',
  )
  return (text) =>
    names.get(text.toLowerCase()) ?? text.replace(pattern, (part) => names.get(part.toLowerCase()) ?? part)
}

/**
 * Puts `{{name}}` where a sign holds that parameter's value. If that names the row or the element, the signs that were
 * true of the one example alone are dropped.
 */
export function withParameters({ signs }: LastingTarget, values: Record<string, unknown>): LastingTarget {
  const put = placing(values)
  const next = { ...signs }
  for (const sign of ['name', 'shows', 'label', 'group', 'section', 'dialog', 'href'] as const) {
    const text = signs[sign]
    // A field labelled "Title" is the same field whatever is typed into it.
    if (text && !(sign === 'name' && TYPED_INTO.test(signs.role ?? ''))) next[sign] = put(text)
  }
  const { row: keys = [], beside = [], attributes: { id: _id, value, ...general } = {} } = signs
  if (value) next.attributes = { ...signs.attributes, value: put(value) }
  const named = (texts: RowText[]): RowText[] =>
    texts.map((one) => ({ ...one, text: put(one.text) })).filter(({ text }) => hasParameter(text))
  // A status or an amount that was searched for or entered does not say which row is meant.
  const row = named([...keys, ...beside.filter((text) => !isPassing(text, 0))])
  if (row.length === 0 && !hasParameter(next.name)) return { signs: next }

  const kept = Object.entries(general).filter(([, text]) => put(text) === text)
  const isCardsTitle = [...keys, ...beside].some(({ text }) => text === next.section)
  const isRowKept = row.length === 0 && signs.role !== 'link'
  return {
    signs: {
      ...next,
      href: undefined,
      neighbours: signs.role === 'link' ? undefined : signs.neighbours,
      attributes: kept.length > 0 ? Object.fromEntries(kept) : undefined,
      ...(!isRowKept && { row: row.length > 0 ? row : undefined, beside: undefined, page: undefined }),
      ...(!isRowKept && isCardsTitle && { section: undefined }),
    },
  }
}

/** After a parameter has chosen what the page shows, a card that stands alone is the chosen one, whatever it says. */
export const inAnyCard = ({ signs }: LastingTarget): LastingTarget =>
  signs.page === undefined ? { signs } : { signs: { ...signs, page: undefined, beside: undefined } }

/** The saved target once a repair is accepted. Its parameters stay, and so does its row. */
export function repaired(
  { signs }: LastingTarget,
  { after, changed }: Pick<Repair, 'after' | 'changed'>,
): LastingTarget {
  const taken = changed.filter((sign) => !hasParameter(signs[sign])).map((sign) => [sign, after[sign]])
  return { signs: { ...signs, ...Object.fromEntries(taken) } }
}
