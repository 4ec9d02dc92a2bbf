import type { MenuItemConstructorOptions } from 'electron'

export type Item = MenuItemConstructorOptions

const LONGEST_LABEL = 70
/** Line breaks, and marks that are invisible or turn the text around. */
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/u

export const SEPARATOR: Item = { type: 'separator' }

/** Whether a label shows all of this text. Electron drops a part such as `(&A)` on macOS, doubled or not. */
export const fitsLabel = (text: string): boolean =>
  text.length <= LONGEST_LABEL && !UNPRINTABLE.test(text) && !text.includes('(&')

/** Anyone's text as one line of a menu, where a single `&` would mark a shortcut. */
export function asLabel(text: string, longest = LONGEST_LABEL): string {
  const line = text.length > longest ? `${text.slice(0, longest - 1)}…` : text
  return line.split(UNPRINTABLE).join(' ').replaceAll('&', '&&')
}
