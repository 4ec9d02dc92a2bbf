/** The control that brings a list's next page. */
import { squeeze } from '../dom/text'
import { isVisible } from '../dom/visibility'
import { byOwnText, lastingCss } from './lasting'
import { findsOnly, fromDocument, isOnly } from './one'
import { ancestorsOf, byClasses, classesOf, tagOf } from './traits'

const PAGER_ITEMS = ':is([class*=pagin i], [class*=pager i]) > *'
const CANDIDATES = `a, button, [type=button], [type=submit], [role=button], [onclick], [class*=next i], ${PAGER_ITEMS}`
const SAYS_NEXT =
  /^(?:(?:go to (?:the )?)?next(?: page)?|older(?: posts| entries)?|[下后後]一?[页頁]|次へ|次のページ|다음|weiter|nächste(?: seite)?|(?:page )?suivante?|siguiente|próxim[ao])[\s›»>→]*$/i
const SAYS_MORE = /^(?:(?:load|show) more\b.{0,20}|(?:点击)?(?:加载|显示)更多)[.…]*$/i
const NEXT_CLASS = /(?:^|[-_])next(?:$|[-_]?(?:page|btn|button|link))/i
const PAGER = '[class*=pagin i], [class*=pager i], [class*=page i], [class*=paging i], nav'
const OTHER_WIDGETS =
  '[class*=carousel i], [class*=swiper], [class*=slick], [class*=picker i], [class*=calendar i], [class*=tabs__nav], [class*=jump], [class*=quick]'

const wordingsOf = (element: Element): string[] =>
  [element.textContent, ...['aria-label', 'title', 'value'].map((name) => element.getAttribute(name))].map((text) =>
    squeeze(text ?? ''),
  )

function isIconAfterNumbers(element: Element): boolean {
  const isNumber = (other: Element | null): boolean => /^\d+$/.test(other?.textContent.trim() ?? '')
  const isAfterLast = isNumber(element.previousElementSibling) && !isNumber(element.nextElementSibling)
  return isAfterLast && element.matches(`${PAGER_ITEMS}:has(svg, i)`) && squeeze(element.textContent) === ''
}

/** The signs of such a control, the surest first. */
const SIGNS: ((element: Element) => boolean)[] = [
  (element) => element.matches('[rel~=next]'),
  (element) => wordingsOf(element).some((text) => SAYS_NEXT.test(text)),
  (element) => classesOf(element).some((name) => NEXT_CLASS.test(name)) && element.closest(PAGER) !== null,
  (element) => wordingsOf(element).some((text) => /^[›>→❯▶]$/.test(text)),
  // Beside a single arrow, this one leads to the last page.
  (element) => wordingsOf(element).some((text) => /^(?:»|>>)$/.test(text)),
  (element) => wordingsOf(element).some((text) => SAYS_MORE.test(text)),
  isIconAfterNumbers,
]

/** It counts from the end if it must count, since a pager has more or fewer links on each page. */
export function selectorForNext(control: Element): string {
  const byAttribute = (name: string): string[] => {
    const value = control.getAttribute(name)
    return value && !/["\\\n\d]/.test(value) ? [`${tagOf(control)}[${name}="${value}"]`] : []
  }
  const nextClasses = (element: Element | null): string[] =>
    (element ? classesOf(element) : []).filter((name) => NEXT_CLASS.test(name)).map((name) => byClasses([name]))
  const own = [
    ...(control.matches('[rel~=next]') ? [`${tagOf(control)}[rel~="next"]`] : []),
    ...nextClasses(control),
    ...nextClasses(control.parentElement).map((outer) => `${outer} > ${tagOf(control)}`),
    ...['aria-label', 'title', 'value'].flatMap(byAttribute),
  ]
  const plain = own.find((selector) => isOnly(control, selector))
  if (plain) return fromDocument(control, plain)
  const worded = byOwnText(control)
  const byWords = worded ? [worded, `(${worded})[last()]`, `(${worded})[1]`] : []
  const scoped = Array.from(ancestorsOf(control).take(6), (above) => own.map((one) => `${lastingCss(above)} ${one}`))
  const { parentElement: pager } = control
  const place = pager ? pager.childElementCount - Array.from(pager.children).indexOf(control) : 0
  const fromEnd = pager ? [`${lastingCss(pager)} > :nth-last-child(${place})`] : []
  return (
    [...byWords, ...scoped.flat(), ...fromEnd].find((selector) => findsOnly(selector, control)) ?? lastingCss(control)
  )
}

/** Among tables of one make, a pager is that of the one above it. */
function isAnothers(control: Element, list: Element): boolean {
  const [own, { top }] = [list.getBoundingClientRect(), control.getBoundingClientRect()]
  return Array.from(list.matches('table') ? document.querySelectorAll('table:has(td)') : []).some((table) => {
    const box = table.getBoundingClientRect()
    const isNearer = box.height > 0 && box.bottom <= top && (top < own.top || box.top >= own.bottom)
    return table.className === list.className && isNearer
  })
}

/** The nearest one around `list`. One that is disabled counts, since the list may grow. */
export function nextControlOf(list: Element, items: readonly Element[]): Element | undefined {
  const known = new Set(items)
  const isOurs = (control: Element): boolean =>
    isVisible(control) &&
    !ancestorsOf(control).some((above) => known.has(above)) &&
    control.closest(OTHER_WIDGETS)?.contains(list) !== false &&
    !isAnothers(control, list)
  for (const scope of [list, ...ancestorsOf(list)]) {
    const candidates = Array.from(scope.querySelectorAll(CANDIDATES))
    for (const sign of SIGNS) {
      const found = candidates.findLast((control) => sign(control) && isOurs(control))
      if (found) return found
    }
  }
  return undefined
}
