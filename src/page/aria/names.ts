import { asDrawn, squeeze } from '../dom/text'
import { eachChild, referredBy, rootOf } from '../dom/tree'
import { GeneratedText } from './generated'
import { NAMED_BY_CONTENT, OUTSIDE_NAMES, roleOf } from './roles'
import { valueOf } from './states'

const DEFAULT_CAPTIONS: Record<string, string> = {
  submit: 'Submit',
  reset: 'Reset',
  image: 'Submit',
  file: 'Choose File',
}
const SILENT_TAGS = new Set(['script', 'style', 'noscript', 'template', 'desc', 'title', 'defs', 'iframe'])
const VALUE_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'slider', 'spinbutton'])
const LABELABLE = new Set(['button', 'input', 'select', 'textarea'])

interface Reading {
  /** The element being named, which adds nothing to its own label. */
  subject: Element
  /** Its style, if that is at hand. */
  style?: CSSStyleDeclaration
  /** A hidden element that aria-labelledby names still gives its text. */
  hiddenToo: boolean
  referred: boolean
}

/** Computes accessible names as Chromium does. It indexes the page, so make a new one for each reading. */
export class Namer {
  readonly #generated = new GeneratedText()
  readonly #labels = new Map<Node, Map<Element, Element[]>>()

  nameOf(element: Element, role = roleOf(element), style?: CSSStyleDeclaration): string {
    const reading = { subject: element, style, hiddenToo: false, referred: false }
    const tag = element.localName
    return (
      squeeze(this.#given(element, reading)) ||
      (LABELABLE.has(tag) && squeeze(this.#labelled(element, reading))) ||
      squeeze(this.#native(element, tag)) ||
      (NAMED_BY_CONTENT.has(role) ? squeeze(this.#content(element, reading)) : '') ||
      squeeze(element.getAttribute('title') || element.getAttribute('placeholder') || element.ariaPlaceholder || '')
    )
  }

  #given(element: Element, reading: Reading): string {
    if (!element.hasAttributes()) return ''
    const own = (element.getAttribute('aria-label') ?? '').trim()
    if (reading.referred || !element.hasAttribute('aria-labelledby')) return own
    const texts = referredBy(element, 'aria-labelledby').map((label) => {
      const hiddenToo =
        !label.checkVisibility({ visibilityProperty: true }) || label.closest('[aria-hidden=true]') !== null
      const inner = { subject: reading.subject, hiddenToo, referred: true }
      return label === element ? element.ariaLabel || this.#content(label, inner) : this.#part(label, inner, true)
    })
    return texts.join(' ').trim() || own
  }

  #labelled(element: Element, reading: Reading): string {
    const labels = this.#labelsIn(rootOf(element)).get(element)
    return labels?.map((label) => this.#part(label, reading, true)).join(' ') ?? ''
  }

  // Asking each control for its `labels` searches the whole tree each time.
  #labelsIn(root: Document | ShadowRoot): Map<Element, Element[]> {
    let index = this.#labels.get(root)
    if (!index) {
      this.#labels.set(root, (index = new Map()))
      for (const label of root.querySelectorAll('label')) {
        const { control } = label
        if (control) index.set(control, [...(index.get(control) ?? []), label])
      }
    }
    return index
  }

  #native(element: Element, tag = element.localName): string {
    if (tag === 'img' || tag === 'area') return element.getAttribute('alt') ?? ''
    if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent ?? ''
    if (tag !== 'input' || !(element instanceof HTMLInputElement)) return ''
    const caption = ['button', 'submit', 'reset', 'image'].includes(element.type) ? element.getAttribute('value') : null
    return (
      (element.type === 'image' && (element.alt || element.title)) || (caption ?? DEFAULT_CAPTIONS[element.type] ?? '')
    )
  }

  #content(element: Element, reading: Reading, visible = true): string {
    let text = ''
    let style = element === reading.subject ? reading.style : undefined
    eachChild(element, (child) => {
      if (typeof child === 'string') text += visible ? asDrawn(child, (style ??= getComputedStyle(element))) : ''
      else text += this.#part(child, reading)
    })
    return this.#generated.around(element, text)
  }

  /** What an element adds to another's name. */
  #part(element: Element, reading: Reading, isLabel = false): string {
    if (element === reading.subject || SILENT_TAGS.has(element.localName)) return ' '
    if (element.localName === 'br') return ' '
    const { display, visibility } = getComputedStyle(element)
    if (!reading.hiddenToo && (display === 'none' || (!isLabel && element.ariaHidden === 'true'))) return ''
    const visible = reading.hiddenToo || visibility === 'visible'
    const role = roleOf(element)
    if (visible) {
      const own =
        (VALUE_ROLES.has(role) && valueOf(element, role)) || this.#given(element, reading) || this.#native(element)
      if (own) return ` ${own} `
    }
    const showsOwnValue = role === 'textbox' && !LABELABLE.has(element.localName)
    const isOpaque = !isLabel && !reading.referred && OUTSIDE_NAMES.has(role)
    const content =
      isOpaque || (VALUE_ROLES.has(role) && !showsOwnValue) || role === 'img'
        ? ''
        : this.#content(element, reading, visible)
    const text = content.trim() || !visible || !role ? content : ` ${element.getAttribute('title') ?? ''} `
    return display === 'inline' || display === 'contents' ? text : ` ${text} `
  }
}
