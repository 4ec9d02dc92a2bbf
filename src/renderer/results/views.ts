import { type ComponentType, lazy } from 'react'
import type { RunDetail } from '../../shared/runs'
import { byHand } from './by-hand'

type View = ComponentType<{ detail: RunDetail }>

/** The view that a built-in Hand has for its results, by its name. Each is loaded when it is first shown. */
export const resultViews = byHand(import.meta.glob<{ default: View }>('./*/view.tsx'), lazy)
