import { Namer } from '../aria/names'
import { roleOf } from '../aria/roles'
import { quote } from '../dom/text'
import { rootOf } from '../dom/tree'
import { query } from '../targets/query'
import { ancestorsOf, byPosition, matchesAround, namesOf, sortsOf } from './traits'

export const CONTROLS =
  'a[href], button, input, select, textarea, summary, [contenteditable], [role=button], [role=tab], [role=menuitem]'
const MAX_NAME_LENGTH = 40

/** The control that a click on `element` works. */
export const controlAt = (element: Element): Element =>
  element.closest(CONTROLS) ?? element.closest('label')?.control ?? element

export const isOnly = (element: Element, selector: string): boolean => {
  const matches = matchesAround(element, selector)
  return matches.length === 1 && matches[0] === element
}

/** The selectors that may stand for an element, the best first. */
type Traits = (element: Element) => string[]

const allTraits: Traits = (element) => [...namesOf(element), ...sortsOf(element)]

function withinTree(element: Element, traitsOf: Traits): string {
  const plainSelector = (one: Element): string | undefined => traitsOf(one).find((selector) => isOnly(one, selector))
  const plain = plainSelector(element)
  if (plain) return plain
  const own = traitsOf(element)
  let path = byPosition(element)
  for (const ancestor of ancestorsOf(element)) {
    const anchor = plainSelector(ancestor)
    if (anchor)
      return own.map((part) => `${anchor} ${part}`).find((both) => isOnly(element, both)) ?? `${anchor} > ${path}`
    path = `${byPosition(ancestor)} > ${path}`
  }
  return path
}

/** Leads `selector`, which holds in the tree of `element`, there from the document. */
export function fromDocument(element: Element, selector: string): string {
  const root = rootOf(element)
  return root instanceof ShadowRoot ? `${cssForOne(root.host)} ${selector}` : selector
}

export const cssForOne = (element: Element, traitsOf = allTraits): string =>
  fromDocument(element, withinTree(element, traitsOf))

export function findsOnly(selector: string, element: Element): boolean {
  const { counted } = query(selector)
  return counted.length === 1 && counted[0] === element
}

/** A selector for this element alone. A control's wording outlasts its classes and its place. */
export function selectorForOne(element: Element): string {
  const isNamed = namesOf(element).some((selector) => isOnly(element, selector))
  const name = !isNamed && element.matches(CONTROLS) && new Namer().nameOf(element)
  if (name && name.length <= MAX_NAME_LENGTH && roleOf(element)) {
    const selector = `role=${roleOf(element)}[name=${quote(name)}]`
    if (findsOnly(selector, element)) return selector
  }
  return cssForOne(element)
}
