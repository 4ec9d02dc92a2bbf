import type { OptionSearch } from '../../../shared/in-page/agent'
import { roleOf } from '../../aria/roles'
import { isReadOnly, valueOf } from '../../aria/states'
import { idOf } from '../../dom/nodes'
import { folded, quote } from '../../dom/text'
import { nextFrame, pause } from '../../dom/time'
import { descendants, focusedElement, holds, lineage } from '../../dom/tree'
import { isDisabled, isRendered, isVisible } from '../../dom/visibility'
import { FINAL, Refused } from '../../refusal'
import { pick } from '../options'
import { Leafer } from './leafing'
import { atRest, hasOptionRole, likelyPopups, namedPopups, optionsIn } from './popup'
import { type Caption, captionsIn, fieldTextsIn, textFieldsIn, widgetOf, withParts } from './widget'

const COUNT_OF_MORE = /^\+ ?\d+/
const ITEM_REACH = 3

const valueAttribute = ({ element }: Caption): string | null =>
  element.getAttribute('data-value') ?? element.getAttribute('value')

const labelsIn = (popup: Element): string =>
  optionsIn(popup)
    .map(({ text }) => text)
    .join('\n')

/** What an option says of itself, if anything. Some lists say it of the option under the pointer. */
function saysChosen(option: Element): boolean | undefined {
  const said = lineage(option)
    .take(ITEM_REACH)
    .map((item) => item.ariaChecked ?? item.ariaSelected)
    .find(Boolean)
  return said ? said === 'true' : undefined
}

/** The choice of one label in a combobox or a listbox that is made of other elements. */
class Choice {
  readonly #widget: Element
  readonly #isListbox: boolean
  /** What floated near the widget before it was clicked, with its labels. While those stay, it is not the list. */
  readonly #bystanders: Map<Element, string>
  #hasOneGone = false
  readonly #shownBefore: string[]
  #popup: Element | undefined
  /** The list that the last choice left drawn. It may have been about to fade out. */
  readonly #leftOver: Element | undefined
  #leafer: Leafer | undefined
  #found: Caption | undefined

  constructor(
    readonly box: Element,
    private readonly wanted: string,
    last: Choice | undefined,
  ) {
    this.#isListbox = roleOf(box) === 'listbox'
    this.#widget = this.#isListbox ? box : widgetOf(box)
    if (last?.box === box && last.isOpen()) this.#popup = this.#leftOver = last.#popup
    const floating = this.isOpen() ? [] : likelyPopups(box, this.#widget)
    this.#bystanders = new Map(floating.map((popup) => [popup, labelsIn(popup)]))
    this.#shownBefore = this.#shown()
  }

  isOpen(): boolean {
    if (this.#isListbox) return true
    const saysOpen = this.#saysOpen()
    return saysOpen ?? (this.#popup !== undefined && optionsIn(this.#popup).length > 0)
  }

  find(): OptionSearch {
    const options = this.#options()
    const found = (this.#found = this.#match(options))
    const field = [this.#popup, this.#widget]
      .flatMap((scope) => (scope ? textFieldsIn(scope) : []))
      .find((candidate) => !isReadOnly(candidate) && isRendered(candidate))
    const wasShut = this.#popup ? this.#popup === this.#leftOver && !isVisible(this.#popup) : this.#hasOneGone
    const search = { seen: [], wasShut, filter: field && { node: idOf(field), text: valueOf(field, '') } }
    if (!found) return { ...search, seen: options.map(({ text }) => text) }
    const chosen = this.#isChosen(found)
    if (!chosen && isDisabled(found.element))
      throw new Refused('not_actionable', `The option ${quote(this.wanted)} is disabled.`, FINAL)
    return { ...search, found: { option: idOf(found.element), chosen } }
  }

  async leaf(ms: number): Promise<boolean> {
    if (!this.#popup) return false
    const isFound = (): boolean => this.#match(this.#options()) !== undefined
    const isMoreLeft = await (this.#leafer ??= new Leafer(
      this.#popup,
      this.wanted,
      () => this.#options(),
      isFound,
    )).leaf(ms)
    if (!isMoreLeft) this.#leafer = undefined
    return isMoreLeft
  }

  took(on: boolean): boolean {
    const found = this.#found
    // A page that is drawn anew for the choice takes the widget with it.
    if (!found || !this.#widget.isConnected) return true
    const label = folded(found.text)
    const said = found.element.isConnected ? saysChosen(found.element) : undefined
    if (this.#isListbox) return said === on || said === undefined
    const shown = this.#shown()
    const isShown = shown.includes(label) || shown.includes(folded(this.wanted))
    if (!on) return !isShown && said !== true
    // A widget may show more or less than the label, or only how many are chosen.
    const news = shown.filter((text) => !this.#shownBefore.includes(text))
    const isAlike = news.some((text) => text.includes(label) || label.includes(text))
    return isShown || isAlike || (said === true && (news.length > 0 || this.#takesMany(found)))
  }

  others(wanted: string[]): string[] {
    const options = this.#options()
    const kept = wanted.map((text) =>
      folded(pick(text, options, (option) => option.text, valueAttribute)?.text ?? text),
    )
    const tags = this.#captions()
    const sample = tags.find(({ text }) => kept.includes(folded(text)))?.element
    const isTag = ({ element, text }: Caption): boolean =>
      element.localName === sample?.localName &&
      element.className === sample.className &&
      !COUNT_OF_MORE.test(text) &&
      !/^\d+$/.test(text)
    const labels = [...options.filter((option) => this.#isChosen(option)), ...tags.filter(isTag)].map(
      ({ text }) => text,
    )
    return [...new Set(labels)].filter((label) => !kept.includes(folded(label)))
  }

  async leave(hasEscaped: boolean): Promise<boolean> {
    if (this.#isListbox) return false
    const focused = focusedElement()
    const isInList = this.#popup !== undefined && holds(this.#popup, focused)
    // Escape might close the dialog around the widget too, and lose what was entered there.
    const isInDialog = lineage(this.box).some((around) => around.matches('dialog, [role=dialog], [aria-modal]'))
    if (!hasEscaped && this.#saysOpen() !== false && this.isOpen() && (isInList || !isInDialog)) return true
    const isSearching = fieldTextsIn(this.#widget).includes(this.wanted) && !this.#found
    if ((this.isOpen() || isSearching) && focused instanceof HTMLElement) {
      focused.blur()
      await pause()
    }
    return false
  }

  async staysOpen(): Promise<boolean> {
    if (this.#isListbox) return false
    // Opened again while it fades out, a list may be hidden when that fade ends.
    await nextFrame()
    await atRest(this.popups())
    return this.#saysOpen() === undefined && this.isOpen()
  }

  popups(): Element[] {
    return this.#popup ? [this.#popup] : []
  }

  #saysOpen(): boolean | undefined {
    const said = [...lineage(this.box).take(3), ...descendants(this.box)].find(
      (element) => element.ariaExpanded && (holds(this.box, element) || roleOf(element) === 'combobox'),
    )
    return said && said.ariaExpanded === 'true'
  }

  #options(): Caption[] {
    if (this.#isListbox) return optionsIn((this.#popup = this.box))
    const known = this.#popup?.isConnected ? optionsIn(this.#popup) : []
    if (known.length > 0) return known
    const named = namedPopups(this.box)
    for (const [popup, before] of this.#bystanders) {
      const now = labelsIn(popup)
      if (now === before) continue
      this.#bystanders.delete(popup)
      this.#hasOneGone ||= now === ''
    }
    const isNew = (popup: Element): boolean => !this.#bystanders.has(popup)
    const candidates = named.length > 0 ? named : likelyPopups(this.box, this.#widget).filter(isNew)
    const popup = candidates.find((candidate) => optionsIn(candidate).length > 0)
    this.#popup = popup ?? this.#popup ?? named[0]
    if (popup) return optionsIn(popup)
    return descendants(this.#widget).some((inner) => hasOptionRole(inner) && isVisible(inner))
      ? optionsIn((this.#popup = this.#widget))
      : []
  }

  /** An option's name may also hold an icon's name or a second line. */
  #match(options: Caption[]): Caption | undefined {
    const labelOf = ({ text }: Caption): string => text
    const wanted = folded(this.wanted)
    const firstLines = (): Caption[] =>
      options
        .filter(({ element, text }) => hasOptionRole(element) && folded(text).includes(wanted))
        .map(({ element }) => ({ element, text: captionsIn(element)[0]?.text ?? '' }))
    return pick(this.wanted, options, labelOf, valueAttribute) ?? pick(this.wanted, firstLines(), labelOf, () => null)
  }

  #takesMany({ element }: Caption): boolean {
    return lineage(element).some((list) => list.ariaMultiSelectable === 'true')
  }

  /** A click on an option that is chosen might give it up. */
  #isChosen(option: Caption): boolean {
    const said = saysChosen(option.element)
    if (said !== undefined && (this.#isListbox || this.#takesMany(option))) return said
    const captions = withParts(this.#captions().map(({ text }) => folded(text)))
    return (
      captions.includes(folded(option.text)) || (said === true && captions.some((text) => COUNT_OF_MORE.test(text)))
    )
  }

  #captions(): Caption[] {
    if (this.#isListbox) return []
    const isList = (element: Element): boolean =>
      hasOptionRole(element) ||
      (element === this.#popup && element !== this.#widget) ||
      element.matches('label, legend')
    return captionsIn(this.#widget, (element) => element !== this.#widget && isList(element))
  }

  #shown(): string[] {
    // While the list is open, a field that takes typing may only hold what was typed to search it.
    const fields = textFieldsIn(this.#widget).filter((field) => isReadOnly(field) || !this.isOpen())
    const texts = [...this.#captions().map(({ text }) => text), ...fields.map((field) => valueOf(field, ''))]
    return withParts(texts.map(folded))
  }
}

let choice: Choice | undefined

export function currentChoice(): Choice {
  if (!choice) throw new Refused('stale_ref', 'The page changed during the choice.', FINAL)
  return choice
}

export async function beginChoice(box: Element, wanted: string): Promise<boolean> {
  // A list that is opened while it fades out may still be hidden when the fade ends.
  await atRest([...namedPopups(box), ...(choice?.box === box ? choice.popups() : [])])
  choice = new Choice(box, wanted, choice)
  return choice.isOpen()
}
