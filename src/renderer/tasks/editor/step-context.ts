import { createContext } from 'react'
import type { TaskParameter } from '../../../shared/saved-tasks'

interface StepContextValue {
  /** What the step's placeholders can name. */
  names: string[]
  /** The parameters' defaults. */
  defaults: object
  /** Adds a parameter, and calls `put` with its name. Both are undone as one. */
  makeParameter(parameter: Omit<TaskParameter, 'name'>, put: (name: string) => void): void
}

export const StepContext = createContext<StepContextValue>({ names: [], defaults: {}, makeParameter() {} })
