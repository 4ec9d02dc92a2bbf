import { rootOf } from '../dom/tree'

const PSEUDO = /::?(?:before|after)\b/
const PSEUDOS = new RegExp(PSEUDO, 'g')
const SAYS_NOTHING = /^(?:none|normal|"[\s\ue000-\uf8ff]*")?$/
const EVERY_ELEMENT = '*'

const sheetSelectors = new WeakMap<CSSStyleSheet, { rules: number; selectors: string[] }>()

function selectorsIn(rules: CSSRuleList, nested = false): string[] {
  return Array.from(rules).flatMap((rule): string[] => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? selectorsOf(rule.styleSheet) : []
    if (!(rule instanceof CSSStyleRule))
      return rule instanceof CSSGroupingRule ? selectorsIn(rule.cssRules, nested) : []
    const inner = rule.cssRules.length > 0 ? selectorsIn(rule.cssRules, true) : []
    if (SAYS_NOTHING.test(rule.style.content) || !PSEUDO.test(rule.selectorText)) return inner
    return [...inner, nested ? EVERY_ELEMENT : rule.selectorText.replace(PSEUDOS, ':is(*)')]
  })
}

function selectorsOf(sheet: CSSStyleSheet): string[] {
  try {
    const known = sheetSelectors.get(sheet)
    if (known?.rules === sheet.cssRules.length) return known.selectors
    const selectors = selectorsIn(sheet.cssRules)
    sheetSelectors.set(sheet, { rules: sheet.cssRules.length, selectors })
    return selectors
  } catch {
    // Another site's sheet can't be read.
    return [EVERY_ELEMENT]
  }
}

/**
 * The text of ::before and ::after. Asking for a pseudo-element's style is slow, so only elements that some rule gives
 * text are asked. Make a new one for each reading of the page.
 */
export class GeneratedText {
  readonly #bearers = new Map<Node, { has(element: Element): boolean }>()

  /** An element's own text, with what is drawn before and after it. */
  around(element: Element, text: string): string {
    if (!this.#bearersIn(rootOf(element)).has(element)) return text
    return this.#of(element, '::before') + text + this.#of(element, '::after')
  }

  #of(element: Element, pseudo: '::before' | '::after'): string {
    const { content, display, visibility } = getComputedStyle(element, pseudo)
    if (display === 'none' || visibility !== 'visible') return ''
    // What follows a slash is the text for those who can't see the content.
    const parts = Array.from(content.matchAll(/url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"|\//g))
    const spoken = parts.slice(parts.findLastIndex(([part]) => part === '/') + 1)
    const text = spoken.map(([, string = '']) => string.replace(/\\[\da-f]+ ?/g, ' ').replace(/\\(.)/g, '$1')).join('')
    return display === 'inline' || !text ? text : ` ${text} `
  }

  #bearersIn(root: Document | ShadowRoot): { has(element: Element): boolean } {
    let bearers = this.#bearers.get(root)
    if (!bearers) {
      const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(selectorsOf)
      // :is() forgives a selector that is no longer valid without its pseudo-element.
      bearers = selectors.includes(EVERY_ELEMENT)
        ? { has: () => true }
        : new Set(selectors.length > 0 ? root.querySelectorAll(`:is(${selectors.join()})`) : [])
      this.#bearers.set(root, bearers)
    }
    return bearers
  }
}
