import { Namer } from '../../aria/names'
import { roleOf } from '../../aria/roles'
import { pause } from '../../dom/time'
import { descendants, drawnIn, elementAt, holds, lineage, referredBy } from '../../dom/tree'
import { isRendered, isVisible } from '../../dom/visibility'
import { isEndless } from '../motion'
import { type Caption, captionsIn } from './widget'

const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem'])
const LIST_ROLES = new Set(['listbox', 'menu', 'tree'])
/** How far below or above its widget a list is looked for. */
const GAPS = [16, 36]
const MAX_FADE_MS = 500

export const hasOptionRole = (element: Element): boolean => OPTION_ROLES.has(roleOf(element))

/** The outermost box around an element that floats over the page, apart from the widget. */
function floaterAround(element: Element | undefined, box: Element): Element | undefined {
  const floats = (part: Element): boolean =>
    !holds(part, box) && /absolute|fixed/.test(getComputedStyle(part).position) && isRendered(part)
  return lineage(element).filter(floats).toArray().at(-1)
}

/** The lists that a combobox names as its own. The options of one may be for screen readers, and others drawn beside it. */
export function namedPopups(box: Element): Element[] {
  const owners = [...lineage(box).take(3), ...descendants(box)]
  return owners
    .filter((owner) => holds(box, owner) || roleOf(owner) === 'combobox')
    .flatMap((owner) => [...referredBy(owner, 'aria-controls'), ...referredBy(owner, 'aria-owns')])
    .filter((list) => isRendered(list) && !holds(list, box))
    .map((list) => floaterAround(list, box) ?? list)
}

/** What floats right below or above the widget, and any other floating list. */
export function likelyPopups(box: Element, widget: Element): Element[] {
  const { x, width, top, bottom } = widget.getBoundingClientRect()
  const beside = GAPS.flatMap((gap) => [bottom + gap, top - gap]).map((y) =>
    elementAt({ x: x + Math.min(width / 2, 30), y }),
  )
  const lists = descendants(document).filter(
    (element) => element.hasAttribute('role') && (LIST_ROLES.has(roleOf(element)) || hasOptionRole(element)),
  )
  const popups = [...lists.filter(isVisible), ...beside].flatMap(
    (element) => floaterAround(element, box) ?? (element && roleOf(element) === 'listbox' ? element : []),
  )
  return [...new Set(popups)]
}

/** The drawn options, labelled by their names if they have a role, and else by their text. */
export function optionsIn(popup: Element): Caption[] {
  const marked = drawnIn(popup).filter((element) => hasOptionRole(element) && isVisible(element))
  const namer = new Namer()
  return marked.length > 0 ? marked.map((element) => ({ element, text: namer.nameOf(element) })) : captionsIn(popup)
}

/** Waits for lists to fade in or out. A spinner in one never ends, and is not waited for. */
export async function atRest(popups: Element[]): Promise<void> {
  const inAndAround = (popup: Element): Animation[] =>
    lineage(popup)
      .flatMap((part) => part.getAnimations({ subtree: part === popup }))
      .toArray()
  const fades = popups.flatMap(inAndAround).filter((fade) => !isEndless(fade))
  await Promise.race([Promise.allSettled(fades.map(({ finished }) => finished)), pause(MAX_FADE_MS)])
}
