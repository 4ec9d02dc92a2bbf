import { z } from 'zod'
import type { LastingTarget } from './signs'

/**
 * What a selector is for: one element, the items of a list, an element with those like it in other items, a part of
 * each item that `within` matches, a part whose content will change, or the control that brings a list's next page.
 */
export const pickGoal = z.object({
  kind: z.enum(['one', 'items', 'alike', 'column', 'part', 'next']),
  within: z.string().optional(),
  /** Takes the element's signs too, as one that is acted on or one that is read. */
  signs: z.enum(['act', 'read']).optional(),
})
export type PickGoal = z.infer<typeof pickGoal>

export interface OfferedColumn {
  name: string
  selector: string
  /** Its text in the first rows. */
  cells: string[]
  /** Why a monitor is better off without it. */
  flaw?: 'relativeTime' | 'rowNumber' | 'controls'
}

/** The list that a part is, or is in. */
export interface ListOffer {
  itemSelector: string
  count: number
  columns: OfferedColumn[]
  /** The names of the columns that tell its rows apart. */
  key: string[]
  next?: string
  /** The person more likely means the list than the part. */
  isMeant: boolean
}

export interface Picked {
  selector: string
  target?: LastingTarget
  /** A name for it as a column. */
  name: string
  /** For a part: the start of its text, the language around it, and its list. */
  part?: { text: string; language: string; list?: ListOffer }
}

export interface Matches {
  count: number
  /** For a column: how many items there are. */
  items?: number
  /** The text of the first match. */
  sample?: string
  /** The column reads the text of links. */
  isLinkText?: boolean
  invalid?: true
}
