import { type ComponentType, createElement, type Dispatch, type ReactNode, type SetStateAction } from 'react'
import type { Draft } from '../templates/draft'
import { byHand } from './by-hand'

export interface FrameProps {
  draft: Draft
  setDraft: Dispatch<SetStateAction<Draft>>
  /** Gives the input, or shows what is wrong with it. */
  readInput(): Record<string, unknown> | undefined
  /** The fields. */
  children?: ReactNode
}

/** What a built-in Hand puts around the fields of its form, by its name. A lazy one would leave the form blank at first. */
const frames = byHand(
  import.meta.glob<{ default: ComponentType<FrameProps> }>('./*/form-frame.tsx', { eager: true }),
  (module) => module.default,
)

export function FormFrame({ hand, ...props }: FrameProps & { hand: string }) {
  const frame = frames.get(hand)
  return frame ? createElement(frame, props) : props.children
}
