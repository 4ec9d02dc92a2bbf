import { FRAME_MARK, NODE_MARK } from '../../shared/in-page/agent'
import { isMarkedUp } from '../aria/markup'
import { Namer } from '../aria/names'
import { isControl, isEditor, roleOf } from '../aria/roles'
import { statesOf } from '../aria/states'
import { isOverlayOn } from '../dom/copies'
import { idOf } from '../dom/nodes'
import { quote, squeeze, textOf } from '../dom/text'
import { descendants, eachChild, frameIdOf, mayHost, shadowOf } from '../dom/tree'
import {
  boxesOf,
  clipsAll,
  isDecoy,
  isDisabled,
  isDrawnByLabel,
  isInView,
  isParked,
  isVisible,
  isWithinReach,
  looksDisabled,
  saysDisabled,
  standInFor,
} from '../dom/visibility'
import { type Around, isSaid } from './around'
import {
  isActiveCursor,
  isGridPlumbing,
  isIcon,
  listens,
  nameClickable,
  WidgetLabels,
  type Sign,
  speaksForItems,
  textOnShape,
} from './clickable'
import { isControlLine, Lines, readControlLine } from './lines'
import { overBackdrop, saysModal } from './modals'
import { frameOf, unskinned, withValue } from './skins'

const UNSEEN = new Set([
  'head',
  'script',
  'style',
  'noscript',
  'template',
  'title',
  'desc',
  'defs',
  'symbol',
  'metadata',
])
/** Their children are never drawn as such. */
const CHILDLESS = new Set(['input', 'select', 'textarea', 'video', 'audio', 'canvas', 'progress', 'meter', 'iframe'])
/** A grid may have a table for its head, its body and its foot, and copies of each. */
const RECENT_TABLES = 4
const CELLS = new Set(['cell', 'gridcell', 'columnheader', 'rowheader'])
const NAMED_GROUPS = new Set(['dialog', 'alertdialog', 'radiogroup'])
/** What listens inside these is decoration, such as a ripple. */
const SOLID_ROLES = new Set(['button', 'link', 'checkbox', 'radio', 'switch', 'slider'])

/** What has been read of an element, since each question to the page costs. */
interface Seen {
  element: Element
  tag: string
  role: string
  style: CSSStyleDeclaration
  marked: boolean
}

/** Turns the elements of a document into the lines of a snapshot. */
export class Walk {
  readonly lines = new Lines()
  readonly modals: { element: Element; from: number; to: number }[] = []
  readonly #body = document.body
  readonly #html = document.documentElement
  readonly #namer = new Namer()
  readonly #listedByLabel = new Set<Element>()
  readonly #tables: HTMLTableElement[] = []
  readonly #overBackdrop = overBackdrop()
  readonly #widgetLabels = new WidgetLabels()
  /** The row is listed in place of its cells. */
  #cellsListen = false
  #frame: Element | undefined
  /** Counts the texts that were left out because a name says them. */
  #echoes = 0
  /** A tree's branch has begun, and nothing in it has been listed that might unfold it. */
  #seeksUnfolder = false
  #standIn: Element | undefined
  readonly shadows: ShadowRoot[] = []
  elements = 0
  /** How many lines there were when the budget ran out. */
  cutAt: number | undefined

  constructor(private readonly budget: number) {}

  element(element: Element, around: Around): void {
    const tag = element.localName
    if (UNSEEN.has(tag)) return
    if (++this.elements > this.budget) return void (this.cutAt ??= this.lines.end())
    const style = getComputedStyle(element)
    const { display } = style
    // Newer Chromium gives the areas of an image map no display.
    if (display === 'none' && tag !== 'area') return tag === 'input' ? this.#hiddenInput(element, around) : undefined
    if (element === this.#standIn || (tag === 'table' && this.#isOverlay(element))) return
    if (tag === 'br') return this.lines.block()
    const isInline = display === 'inline' || display === 'contents' || tag === 'area'
    if (!isInline && this.#isOutOfSight(element, tag, style, display)) return

    const marked = isMarkedUp(element)
    const role = roleOf(element, tag, marked)
    const isBlock = !isInline && !display.startsWith('inline') && !display.startsWith('ruby')
    const isRow = role === 'row' && !this.lines.inRow && !element.querySelector('table')
    const isModal = element === this.#overBackdrop || ((tag === 'dialog' || marked) && saysModal(element))
    const from = isModal ? this.lines.end() : 0
    if (isRow) this.lines.beginRow()
    else if (CELLS.has(role) && this.lines.inRow) this.lines.cell()
    else if (isBlock) this.lines.block()
    else if (!isInline) this.lines.text(' ')

    this.#content({ element, tag, role, style, marked }, around, isRow)

    if (isRow) this.lines.endRow()
    else if (isBlock) this.lines.block()
    else if (!isInline) this.lines.text(' ')
    if (role === 'heading') this.lines.prefix('')
    if (isModal && this.lines.end() > from) this.modals.push({ element, from, to: this.lines.end() })
  }

  /** A checkbox is listed for the element that is drawn in its place. */
  #hiddenInput(input: Element, around: Around): void {
    const standIn = standInFor(input)
    if (!standIn || !isVisible(standIn)) return
    this.#standIn = standIn
    const role = roleOf(input)
    const name = this.#namer.nameOf(input, role) || squeeze(textOf(standIn))
    this.lines.control(this.#line(input, role, name, around.disabled || isDisabled(input)), name)
  }

  #isOverlay(table: Element): boolean {
    if (!(table instanceof HTMLTableElement)) return false
    if (this.#tables.slice(-RECENT_TABLES).some((under) => isOverlayOn(under, table))) return true
    this.#tables.push(table)
    return false
  }

  /** Reading a style is costly, so its display rules out what it can. */
  #isOutOfSight(element: Element, tag: string, style: CSSStyleDeclaration, display: string): boolean {
    if (display === 'table-row') return false
    const mayBeParked = display !== 'table-cell' && !display.startsWith('inline')
    if (CHILDLESS.has(tag)) return mayBeParked && !isDrawnByLabel(element) && isParked(element, style)
    if (display !== 'table-cell' && style.contentVisibility === 'hidden') return true
    if (mayBeParked && isParked(element, style))
      return !descendants(element).some((inner) => isInView(inner) && isVisible(inner))
    if (!clipsAll(element, style) || standInFor(element)) return false
    // A fixed or positioned box inside, such as a popup, may escape the clip.
    return !descendants(element).some(
      (inner) => /absolute|fixed/.test(getComputedStyle(inner).position) && isVisible(inner),
    )
  }

  #content(seen: Seen, around: Around, isRow: boolean): void {
    const { element, tag, role, style, marked } = seen
    const visible = style.visibility === 'visible'
    const inside = { ...around }
    if (marked && saysDisabled(element)) inside.disabled = true
    if (!visible) return this.#children(seen, inside, false)
    const { cursor } = style
    inside.activeCursor = isActiveCursor(cursor) ? cursor : ''
    const disabled = inside.disabled || looksDisabled(element, cursor)

    const frameId = frameIdOf(element)
    if (frameId) return void (isVisible(element) && this.lines.control(FRAME_MARK + frameId))
    if (isControl(element, role)) {
      if (CHILDLESS.has(tag) && isDecoy(element)) return
      this.#frame = frameOf(element, role)
      const name = this.#control(element, role, disabled, style)
      const from = this.lines.all.length
      inside.said = `${around.said} ${name}`
      inside.solid = SOLID_ROLES.has(role)
      inside.named = inside.solid && name !== ''
      this.#seeksUnfolder = role === 'treeitem' && element.hasAttribute('aria-expanded')
      if (!isEditor(element)) this.#children(seen, inside, true)
      this.#seeksUnfolder = false
      return this.#fold(element, role, from)
    }
    const labelled = tag === 'label' && element instanceof HTMLLabelElement && element.control
    if (labelled && this.#label(labelled, inside)) return this.#children(seen, inside, true)

    const sign = this.#signOf(seen, around, inside)
    if (isRow) this.#cellsListen = false
    const from = sign || isRow ? this.lines.begin() : this.lines.all.length
    const echoes = this.#echoes
    const textBefore = this.lines.openText
    this.#structure(element, tag, role, inside)
    this.#children(seen, inside, true)
    if (isRow) this.lines.closeRow()
    if (sign || (isRow && this.#cellsListen))
      this.#clickable(element, sign ?? 'listener', from, disabled, echoes < this.#echoes)
    else if (element === this.#frame && textBefore.trim() === '') this.#unskin(element, from)
  }

  /** What a combobox holds is its value, and a button that only wraps its twin is not said twice. */
  #fold(element: Element, role: string, from: number): void {
    const holdsValue = (role === 'combobox' || role === 'textbox') && !CHILDLESS.has(element.localName)
    if (!holdsValue && role !== 'button') return
    const { all } = this.lines
    const end = holdsValue ? this.lines.end() : all.length
    if (end !== from + 1) return
    const [line = '', content = ''] = all.slice(from - 1)
    const [outer, inner] = [readControlLine(line), readControlLine(content)]
    if (outer?.element !== element) return
    if (inner?.role === role && inner.name === outer.name) all.splice(from - 1, 1)
    else if (holdsValue && !isControlLine(content))
      all.splice(from - 1, 2, withValue(line, outer.states, content.trim()))
  }

  #children({ element, tag, style }: Seen, around: Around, visible: boolean): void {
    if (CHILDLESS.has(tag)) return
    const shadow = mayHost(tag) && shadowOf(element)
    if (shadow) this.shadows.push(shadow)
    const isFolded = tag === 'details' && !element.hasAttribute('open')
    const visit = (child: Element | string): void => {
      if (typeof child !== 'string') {
        if (!isFolded || child.localName === 'summary') this.element(child, around)
      } else if (child && visible && !isFolded) {
        if (isSaid(child, style, around)) {
          this.#echoes += Number(child.trim() !== '')
          this.lines.text(' ')
        } else if (!this.lines.inRow && child.includes('\n') && style.whiteSpaceCollapse !== 'collapse')
          this.lines.preformatted(child)
        else this.lines.text(child)
      }
    }
    eachChild(element, visit, tag)
  }

  /** Lists a control, and gives its name. */
  #control(element: Element, role: string, disabled: boolean, style?: CSSStyleDeclaration): string {
    const name = this.#namer.nameOf(element, role, style)
    if (isDrawnByLabel(element)) {
      if (this.#listedByLabel.has(element)) return name
      this.#listedByLabel.add(element)
    } else if (!name && !isWithinReach(element)) return name
    const isOff = disabled || (role !== 'link' && element.matches(':disabled'))
    this.lines.control(this.#line(element, role, name, isOff), name)
    return name
  }

  #line(element: Element, role: string, name: string, disabled: boolean): string {
    return `${NODE_MARK}${idOf(element)} [${role}] ${quote(name)}${statesOf(element, role, name, disabled)}`
  }

  /** A label's text is its control's name, and a hidden checkbox is listed where its label is. */
  #label(control: Element, inside: Around): boolean {
    if (isDrawnByLabel(control)) inside.said += ` ${this.#control(control, roleOf(control), isDisabled(control))}`
    else if (isVisible(control) && !isDecoy(control)) inside.said += ` ${this.#namer.nameOf(control)}`
    else return false
    inside.solid = isDrawnByLabel(control)
    return true
  }

  #signOf({ element, tag, marked }: Seen, around: Around, inside: Around): Sign | undefined {
    if (around.solid || element === this.#body || element === this.#html) return undefined
    const { activeCursor } = inside
    if (this.#seeksUnfolder && activeCursor && isIcon(element)) {
      this.#seeksUnfolder = false
      inside.solid = true
      return 'pointer'
    }
    const isNewCursor =
      activeCursor !== '' &&
      (!around.activeCursor || (activeCursor === 'not-allowed' && around.activeCursor !== activeCursor))
    const sign = isNewCursor ? 'pointer' : listens(element, marked) ? 'listener' : undefined
    if (sign && this.#widgetLabels.has(element)) return undefined
    const isTick = sign === 'pointer' && this.#listedByLabel.has(element.previousElementSibling ?? element)
    if (isTick && !element.textContent && !listens(element)) return undefined
    if (sign === 'listener' && this.lines.inRow && isGridPlumbing(element)) return void (this.#cellsListen = true)
    if (speaksForItems(tag)) return void (inside.delegated ||= sign !== undefined)
    if (!around.delegated || !element.matches('li, tr')) return sign
    inside.delegated = false
    return sign ?? 'item'
  }

  /** What a person sees of an element besides its text. */
  #structure(element: Element, tag: string, role: string, around: Around): void {
    if (role === 'heading' && !around.said) {
      const level = Number(element.ariaLevel ?? tag.slice(1)) || 2
      this.lines.prefix(`${'#'.repeat(Math.min(Math.max(level, 1), 6))} `)
    } else if (role === 'img' || (NAMED_GROUPS.has(role) && element.ariaLabel)) {
      const name = this.#namer.nameOf(element, role)
      if (name && !around.named && !around.said.includes(name))
        this.lines.text(role === 'img' ? ` ![${name}] ` : ` ${name} `)
    } else if ((tag === 'progress' || tag === 'meter') && 'value' in element && 'max' in element) {
      this.lines.text(` ${element.value}/${element.max} `)
    }
  }

  /** `isBody`: it holds the text of the control around it, so it is no icon though it has no text of its own. */
  #clickable(element: Element, sign: Sign, from: number, disabled: boolean, isBody: boolean): void {
    const { all, inRow } = this.lines
    if (this.#unskin(element, from)) return
    const listing = nameClickable(element, sign, all.slice(from))
    if (!listing || (!listing.name && (disabled || boxesOf(element).length === 0))) return
    const name = listing.name || this.#namer.nameOf(element) || this.#captionOn(element)
    if (isBody && !name) return
    const isIndented = inRow && roleOf(element) !== 'row'
    this.#replace(from, [(isIndented ? ' ' : '') + this.#line(element, 'clickable', name, disabled), ...listing.rest])
  }

  /** In a drawing, a shape and the text on it are siblings. */
  #captionOn(shape: Element): string {
    const caption = textOnShape(shape)
    this.#standIn = caption ?? this.#standIn
    return squeeze(caption?.textContent ?? '')
  }

  #unskin(element: Element, from: number): boolean {
    const lines = unskinned(element, this.lines.all.slice(from, this.lines.end()))
    if (lines) this.#replace(from, lines)
    return lines !== undefined
  }

  /** Replaces all lines from `from` on. */
  #replace(from: number, lines: string[]): void {
    const { all } = this.lines
    const growth = from + lines.length - all.length
    all.length = from
    for (const line of lines) all.push(line)
    for (const modal of this.modals) {
      if (modal.to <= from) continue
      modal.from = Math.max(from, modal.from + growth)
      modal.to += growth
    }
  }
}
