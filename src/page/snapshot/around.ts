import { asDrawn, squeeze } from '../dom/text'
import { hasWords } from './clickable'

/** What an element takes over from those around it. */
export interface Around {
  /** The name of the control or label around it. Text that is part of that is not said again. */
  said: string
  /** The cursor around it, if that is one for things that can be clicked. */
  activeCursor: string
  solid: boolean
  /** Inside a button that has a name, an icon or a sign adds nothing. */
  named: boolean
  disabled: boolean
  /** The list around it listens. */
  delegated: boolean
}

export function isSaid(text: string, style: CSSStyleDeclaration, { said, named }: Around): boolean {
  if (said && (said.includes(text) || said.includes(squeeze(asDrawn(text, style))))) return true
  return named && !hasWords(text)
}
