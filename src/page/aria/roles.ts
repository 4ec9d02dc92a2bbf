const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/))

/** Roles of things that can be acted on. */
export const CONTROL_ROLES = words(`
  button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch
  tab textbox treeitem`)

export const FIELD_ROLES = words('checkbox combobox listbox radio searchbox slider spinbutton switch textbox')

export const CHECKABLE_ROLES = words('checkbox menuitemcheckbox menuitemradio radio switch')

/** Roles that take their name from what they hold. */
export const NAMED_BY_CONTENT = words(`
  button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab tooltip treeitem`)

/** Containers whose content is no part of the name of a control around them. */
export const OUTSIDE_NAMES = words(`
  alert alertdialog application article banner complementary contentinfo dialog document feed figure form grid group
  listbox log main marquee menu menubar navigation note progressbar radiogroup search separator status tablist tabpanel
  timer toolbar tree treegrid`)

const OTHER_ROLES = words('img list listitem none presentation region rowgroup scrollbar table')

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: '',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
}

const TAG_ROLES = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    button: 'button',
    dialog: 'dialog',
    fieldset: 'group',
    figure: 'figure',
    form: 'form',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    h4: 'heading',
    h5: 'heading',
    h6: 'heading',
    img: 'img',
    li: 'listitem',
    main: 'main',
    nav: 'navigation',
    ol: 'list',
    option: 'option',
    summary: 'button',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    th: 'columnheader',
    tr: 'row',
    ul: 'list',
  }),
)

const isKnown = (role: string): boolean =>
  CONTROL_ROLES.has(role) || NAMED_BY_CONTENT.has(role) || OUTSIDE_NAMES.has(role) || OTHER_ROLES.has(role)

/** The outermost element of a rich editor. */
export const isEditor = (element: Element): element is HTMLElement =>
  (element.hasAttribute('contenteditable') || element.localName === 'body') &&
  element instanceof HTMLElement &&
  element.isContentEditable &&
  (element === document.body || !element.parentElement?.isContentEditable)

function nativeRole(element: Element, tag: string): string {
  if (tag === 'a' || tag === 'area')
    return element.hasAttribute('href') || element.hasAttribute('xlink:href') ? 'link' : ''
  if (tag === 'input' && element instanceof HTMLInputElement)
    return element.list ? 'combobox' : (INPUT_ROLES[element.type] ?? 'textbox')
  if (tag === 'select' && element instanceof HTMLSelectElement)
    return element.multiple || element.size > 1 ? 'listbox' : 'combobox'
  return TAG_ROLES.get(tag) ?? ''
}

/** The ARIA role, or '' for none. */
export function roleOf(element: Element, tag = element.localName, mayBeMarkedUp = element.hasAttributes()): string {
  const native = nativeRole(element, tag)
  if (!mayBeMarkedUp) return native || (tag === 'body' && isEditor(element) ? 'textbox' : '')
  const given = element.getAttribute('role')?.toLowerCase().split(' ').find(isKnown)
  if (given && CONTROL_ROLES.has(given)) return given
  if (isEditor(element)) return 'textbox'
  // A real control stays one, whatever role a page gives it.
  if (!given || CONTROL_ROLES.has(native)) return native
  return given === 'none' || given === 'presentation' ? '' : given
}

export const isControl = (element: Element, role = roleOf(element)): boolean =>
  CONTROL_ROLES.has(role) || (role === 'listbox' && element instanceof HTMLSelectElement)
