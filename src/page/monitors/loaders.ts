import { squeeze } from '../dom/text'
import { namesOf, sortsOf } from '../picker/traits'
import { isInSight } from '../templates/elements'

const LOADER_NAME = /(?:^|[-_ ])(?:spinner|spinning|spin|loader|loading)(?:$|[-_ ])|circularprogress/i
const SKELETON_NAME = /skeleton|shimmer|placeholder-(?:glow|wave)|animate-pulse/i
const SAYS_LOADING =
  /^(?:loading|please wait|(?:正在|努力|拼命|数据)?(?:加载|載入|载入)中?|请稍[候后等])$|(?:\b(?:loading|fetching|please wait|wird geladen|chargement|cargando)|正在加载|加载中|載入中|読み込み中|请稍[候后等])[^.…\n]{0,30}(?:\.\.\.|…)$/i
const MAX_LOADER_CHARS = 200

const isTurning = (animation: Animation): boolean =>
  animation.effect instanceof KeyframeEffect &&
  animation.effect.getTiming().iterations === Infinity &&
  animation.effect.getKeyframes().some(({ transform, rotate }) => rotate ?? /rotate/.test(String(transform)))

/** Gathers the signs that content is still on its way, from the elements that a reading passes. */
export class Loaders {
  readonly #found = new Set<Element>()
  #last: Element | undefined
  readonly #turning = new Set(
    document
      .getAnimations()
      .filter(isTurning)
      .map(({ effect }) => (effect instanceof KeyframeEffect ? effect.target : null)),
  )

  readonly note = (element: Element, text: string): void => {
    if (text.length > MAX_LOADER_CHARS || !this.#isLoader(element, squeeze(text)) || !isInSight(element)) return
    // An element comes after those inside it.
    if (this.#last && element.contains(this.#last)) return
    this.#last = element
    this.#found.add(element)
  }

  add(element: Element): void {
    this.#found.add(element)
  }

  get selectors(): string[] {
    return Array.from(this.#found, (element) => namesOf(element)[0] ?? sortsOf(element)[0] ?? '')
  }

  #isLoader(element: Element, text: string): boolean {
    if (SAYS_LOADING.test(text)) return true
    if (!element.hasAttributes() && !element.localName.includes('-')) return element.matches('progress:indeterminate')
    const name = `${element.localName} ${element.getAttribute('id')} ${element.getAttribute('class')}`
    if (SKELETON_NAME.test(name) && !/[\p{L}\d]{2}/u.test(text)) return true
    if (text) return element.ariaBusy === 'true'
    // A lazy picture is named so until it is scrolled to, and a wrapper always is.
    const isNamed = LOADER_NAME.test(name) && !element.matches('img:not([src*=".gif"]), :has(img, canvas, input)')
    return (
      isNamed ||
      this.#turning.has(element) ||
      element.matches('[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate')
    )
  }
}
