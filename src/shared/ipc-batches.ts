import { z } from 'zod'

/** These ask the person for a file. */
export const batchRequests = {
  exportBatch: z.strictObject({ id: z.string() }),
}

export interface BatchAnswers {
  exportBatch: { path: string } | undefined
}
