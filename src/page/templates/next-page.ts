import { isDisabled } from '../dom/visibility'
import { query } from '../targets/query'

const SAYS_DISABLED = /(?:^|[-_ ])disabled(?:$|[-_ ])/i

function isOff(control: Element): boolean {
  const names = [control, control.parentElement].map((element) => element?.getAttribute('class') ?? '')
  const isDead = control.hasAttribute('disabled') || getComputedStyle(control).pointerEvents === 'none'
  return isDead || isDisabled(control) || SAYS_DISABLED.test(names.join(' '))
}

/** Lists often have the same control above and below. */
export const nextControl = (selector: string): Element | undefined =>
  query(selector).counted.find((control) => !isOff(control))

export function lookAtNext(selector: string): string | null {
  const control = nextControl(selector)
  if (!control) return null
  const link = control.closest('a[href]') ?? control.querySelector('a[href]')
  return link instanceof HTMLAnchorElement && /^(?!#|javascript:)./i.test(link.getAttribute('href') ?? '')
    ? link.href
    : ''
}
