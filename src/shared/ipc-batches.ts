import { z } from 'zod'
import { type LeftOut, TASK_FORMATS } from './commands/task-formats'

/** These ask the person for a file. */
export const batchRequests = {
  exportBatch: z.strictObject({ id: z.string() }),
  exportTask: z.strictObject({ id: z.string(), format: z.enum(TASK_FORMATS) }),
}

export interface BatchAnswers {
  exportBatch: { path: string } | undefined
  exportTask: { path: string; leftOut: LeftOut[] } | undefined
}
