import { FIELD_ROLES, roleOf } from './aria/roles'
import { isPassword, valueOf } from './aria/states'
import { folded, textOf } from './dom/text'
import { descendants, eachChild, shadowOf, wholePage } from './dom/tree'
import { isRendered } from './dom/visibility'
import { query } from './targets/query'

const ADDRESSES = new Set(['href', 'src', 'action', 'poster', 'data-src', 'data-href'])
const COLUMN = /^(.*?)(?<!\s)\s*@([\w:.-]+)$/s

/** innerText stops at shadow roots, so the way down to each is walked by hand. */
function renderedText(element: Element, aboveShadows: Set<Element>): string {
  if (!aboveShadows.has(element)) return textOf(element)
  let text = ''
  eachChild(element, (child) => {
    if (typeof child === 'string') text += child.replace(/\s+/g, ' ')
    else if (isRendered(child)) {
      const inner = renderedText(child, aboveShadows)
      text +=
        /^(?:inline|contents)/.test(getComputedStyle(child).display) && child.localName !== 'br'
          ? inner
          : `\n${inner}\n`
    }
  })
  return text.replace(/(?<! ) *\n\s*/g, '\n')
}

/** An element's visible text, or a field's value. */
export function readText(element: Element): string {
  if (element.matches('input, textarea, select')) {
    const role = roleOf(element)
    return FIELD_ROLES.has(role) ? valueOf(element, role) : (element.getAttribute('value') ?? '')
  }
  const aboveShadows = new Set<Element>()
  for (const host of [element, ...descendants(element)]) {
    if (!shadowOf(host) && !(host instanceof HTMLSlotElement)) continue
    for (let above: Element | null = host; above && !aboveShadows.has(above); above = above.parentElement)
      aboveShadows.add(above)
  }
  return renderedText(element, aboveShadows).trim().toWellFormed()
}

export const hasText = (text: string): boolean => folded(readText(wholePage())).includes(folded(text))

/** One column of an item. `read` gives the text of the element that the column names. */
export function cellOf(item: Element, column: string, read = readText): string | null {
  const [, selector = column, attribute] = COLUMN.exec(column) ?? []
  const isItem = selector === '' || selector === ':scope'
  // CSS can't begin with a combinator, though people write `> a`.
  const { all, counted } = isItem
    ? { all: [item], counted: [] }
    : query(selector.replace(/^[>+~]/, ':scope $&'), item, isRendered)
  const element = counted[0] ?? all[0]
  if (!element) return null
  if (!attribute) return isRendered(element) || element.matches('input') ? read(element) : null
  const value = attribute === 'value' && isPassword(element) ? null : element.getAttribute(attribute)
  return value && ADDRESSES.has(attribute) ? (URL.parse(value, element.baseURI)?.href ?? value) : value
}

export function listItems(itemSelector: string): Element[] {
  const { all, counted } = query(itemSelector, document, isRendered)
  // Items such as <meta> are never drawn, and are still wanted.
  return counted.length > 0 ? counted : all.filter((item) => item.matches('meta, link, script, title'))
}

export function extractList(itemSelector: string, fields: Record<string, string>): Record<string, string | null>[] {
  const columns = Object.entries(fields)
  return listItems(itemSelector).map((item) =>
    Object.fromEntries(columns.map(([name, column]) => [name, cellOf(item, column)])),
  )
}
