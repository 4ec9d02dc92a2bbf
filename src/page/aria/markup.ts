const TELLING = new Set(['role', 'contenteditable', 'disabled', 'inert', 'draggable', 'controls'])

const isTelling = (name: string): boolean => TELLING.has(name) || name.startsWith('aria-')

/** Whether an attribute may make it more than its tag says. Most have none such, and asking for each in turn is slow. */
export const isMarkedUp = (element: Element): boolean =>
  element.hasAttributes() && element.getAttributeNames().some(isTelling)
