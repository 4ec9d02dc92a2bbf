/** The parts of a selector that are likely to fit an element tomorrow too. */
import { rootOf } from '../dom/tree'

const NAMING_ATTRIBUTES = ['data-testid', 'data-test', 'data-qa', 'name', 'itemprop', 'aria-label', 'placeholder']
const MAX_VALUE_LENGTH = 60

// Build tools and frameworks make such names up, and make up others next time.
const GENERATED =
  /\d{3}|^(?:css|sc|jsx|svelte|emotion|ember|rc|radix|react|mui|ng)[-_\d]|(?:^|[-_])(?=[a-z]*\d[a-z\d]*[a-z])[a-z\d]{5,}$|[^\p{L}\p{N}_-]/iu
const STATE = /(?:^|[-_])(?:active|hover|hovered|focus|focused|selected|current|checked|open|odd|even|first|last)$/i
const UTILITY = /^(?:tw-|(?:[mp][trblxyse]?|[wh]|gap|col|col-\w\w)-\d|(?:text|bg|font|items|justify|rounded|d)-)/

/** With those that only style it. */
export const writtenClassesOf = (element: Element): string[] =>
  Array.from(element.classList).filter((name) => !GENERATED.test(name) && !STATE.test(name))

export const classesOf = (element: Element): string[] => writtenClassesOf(element).filter((name) => !UTILITY.test(name))

export const byClasses = (names: readonly string[]): string => names.map((name) => `.${CSS.escape(name)}`).join('')

export const tagOf = (element: Element): string => CSS.escape(element.localName)

const lastingId = ({ id }: Element): string[] => (id && !GENERATED.test(id) ? [`#${CSS.escape(id)}`] : [])

/** Selectors by what the page's author named it. */
export function namesOf(element: Element): string[] {
  const byAttribute = (name: string): string => {
    const value = element.getAttribute(name)
    const isFit = value && value.length <= MAX_VALUE_LENGTH && !/[\n\r\f]/.test(value)
    return isFit ? `[${name}="${value.replaceAll(/["\\]/g, '\\$&')}"]` : ''
  }
  const attributes = NAMING_ATTRIBUTES.map(byAttribute).filter(Boolean)
  // The buttons of a radio group share their name.
  if (element.matches('[type=radio], [type=checkbox]')) attributes.push(byAttribute('name') + byAttribute('value'))
  return [...lastingId(element), ...attributes.map((attribute) => tagOf(element) + attribute)]
}

/** Selectors by what sort of thing it is. Pages put the most telling class last. */
export function sortsOf(element: Element): string[] {
  const classes = classesOf(element)
  const single = classes.toReversed().map((name) => byClasses([name]))
  return [...single, tagOf(element), tagOf(element) + byClasses(classes)]
}

export function byPosition(element: Element): string {
  const siblings = Array.from(element.parentNode?.children ?? []).filter(
    (other) => other.localName === element.localName,
  )
  return siblings.length > 1 ? `${tagOf(element)}:nth-of-type(${siblings.indexOf(element) + 1})` : tagOf(element)
}

/** What `selector` matches in the document or the shadow tree that holds `element`. */
export const matchesAround = (element: Element, selector: string): Element[] =>
  Array.from(rootOf(element).querySelectorAll(selector))

/** Its ancestors within its own tree, the nearest first. */
export function* ancestorsOf(element: Element): Generator<Element, undefined> {
  for (let above = element.parentElement; above; above = above.parentElement) yield above
}
