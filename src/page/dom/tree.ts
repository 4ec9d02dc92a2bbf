import type { Point } from '../../shared/geometry'
import { inWorld } from './world'

const { DOCUMENT_NODE, ELEMENT_NODE, TEXT_NODE } = Node

// A script can't find these by itself, so the main process tells us of them.
const closedRoots = inWorld('closedRoots', new WeakMap<Element, ShadowRoot>())
const frameIds = new WeakMap<Element, string>()
const frameOwners = new Map<string, WeakRef<Element>>()
const listening = new WeakSet<Node>()

export const noteClosedRoot = (root: ShadowRoot): void => void closedRoots.set(root.host, root)

export function noteFrameOwner(owner: Element, frameId: string): void {
  frameIds.set(owner, frameId)
  frameOwners.set(frameId, new WeakRef(owner))
  for (const [id, other] of frameOwners) if (!other.deref()?.isConnected) frameOwners.delete(id)
}

export const noteListener = (node: Node, listens: boolean): void => void listening[listens ? 'add' : 'delete'](node)

export const hasListener = (element: Element): boolean => listening.has(element)
export const frameIdOf = (element: Element): string | undefined => frameIds.get(element)
export const ownerOf = (frameId: string): Element | undefined => frameOwners.get(frameId)?.deref()
export const shadowOf = (element: Element): ShadowRoot | undefined => element.shadowRoot ?? closedRoots.get(element)

/** The most common of the elements that can't have a shadow root. */
const NO_HOSTS = new Set(['a', 'td', 'tr', 'li', 'button', 'img', 'input', 'option', 'i', 'b', 'sup'])
const POSSIBLE_HOSTS = `:not(${[...NO_HOSTS].join()})`

export const mayHost = (tag: string): boolean => !NO_HOSTS.has(tag)

/** A document has no element until its first tag arrives, and reads as an empty one until then. */
export const pageRoot = (): Element => document.documentElement ?? document.createElement('html')
export const wholePage = (): Element => document.body ?? pageRoot()

export function rootOf(node: Node): Document | ShadowRoot {
  const root = node.getRootNode()
  if (root.nodeType === DOCUMENT_NODE) return root as Document
  return root instanceof ShadowRoot ? root : document
}

function slotOf(element: Element): Element | undefined {
  const closed = element.parentElement && closedRoots.get(element.parentElement)
  if (!closed) return element.assignedSlot ?? undefined
  return Array.from(closed.querySelectorAll('slot')).find((slot) => slot.assignedElements().includes(element))
}

/** The parent as rendered: through slots and out of shadow roots. */
export function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode
  return (
    slotOf(element) ?? (parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : undefined)
  )
}

/** The element, then each of its rendered ancestors. */
export function* lineage(element: Element | undefined): Generator<Element, undefined> {
  for (let current = element; current; current = parentOf(current)) yield current
}

export const holds = (ancestor: Element, element: Element | undefined): boolean =>
  lineage(element).some((current) => current === ancestor)

function visitNode(node: Node, visit: (child: Element | string) => void): void {
  const type = node.nodeType
  if (type === ELEMENT_NODE) visit(node as Element)
  else if (type === TEXT_NODE) visit((node as Text).data)
}

/** Visits the elements and texts inside an element as rendered: a host's shadow tree, and a slot's nodes. */
export function eachChild(element: Element, visit: (child: Element | string) => void, tag = element.localName): void {
  const assigned = tag === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : undefined
  if (assigned?.length) return assigned.forEach((child) => visitNode(child, visit))
  const parent = (mayHost(tag) && shadowOf(element)) || element
  // Each node that a script touches gets an object, and making those is most of a walk's time.
  if (!parent.firstElementChild) return visit(parent.textContent ?? '')
  for (let child = parent.firstChild; child; child = child.nextSibling) visitNode(child, visit)
}

/** Every element below `scope` in document order, through shadow roots. */
export function descendants(scope: ParentNode, shadow = shadowOf, found: Element[] = []): Element[] {
  const own = scope instanceof Element && shadow(scope)
  if (own) descendants(own, shadow, found)
  const elements = scope.querySelectorAll('*')
  for (let index = 0; index < elements.length; index++) {
    const element = elements.item(index)
    found.push(element)
    const root = shadow(element)
    if (root) descendants(root, shadow, found)
  }
  return found
}

/** Every element that is drawn inside this one, so also those that a slot brings in. */
export function drawnIn(element: Element, found: Element[] = []): Element[] {
  eachChild(element, (child) => {
    if (typeof child === 'string') return
    found.push(child)
    drawnIn(child, found)
  })
  return found
}

/** Counts as the DevTools search does. If that finds more, there are closed shadow roots that we don't know. */
export function countNodes(): number {
  const shown = NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_CDATA_SECTION
  // XPath counts without making an object for each node, but enters no shadow root.
  let count = document.evaluate(
    'count(/*/descendant-or-self::node())',
    document,
    null,
    XPathResult.NUMBER_TYPE,
  ).numberValue
  const countInShadows = (scope: ParentNode): void => {
    const hosts = scope.querySelectorAll(POSSIBLE_HOSTS)
    for (let index = 0; index < hosts.length; index++) {
      const shadow = shadowOf(hosts.item(index))
      if (!shadow) continue
      const walker = document.createTreeWalker(shadow, shown)
      while (walker.nextNode()) count++
      countInShadows(shadow)
    }
  }
  countInShadows(document)
  return count
}

function innermost(pick: (root: Document | ShadowRoot) => Element | null): Element | undefined {
  let element = pick(document) ?? undefined
  for (;;) {
    const shadow = element && shadowOf(element)
    const inner = shadow && pick(shadow)
    if (!inner || inner.getRootNode() !== shadow) return element
    element = inner
  }
}

export function elementAt({ x, y }: Point): Element | undefined {
  const hit = innermost((root) => root.elementFromPoint(x, y))
  // Slotted text is hit as its host, though it is drawn inside an element of the shadow tree.
  const shadow = hit && shadowOf(hit)
  return shadow?.elementsFromPoint(x, y).find((inner) => inner.getRootNode() === shadow) ?? hit
}

export const focusedElement = (): Element | undefined => innermost((root) => root.activeElement)

/** The elements that an attribute such as aria-controls names. */
export const referredBy = (element: Element, attribute: string): Element[] =>
  (element.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => rootOf(element).getElementById(id) ?? [])
