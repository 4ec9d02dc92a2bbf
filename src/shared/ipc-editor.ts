import { z } from 'zod'

const MAX_DRAFTS_CHARS = 64 * 2 ** 20

/** What the task editor asks, where no command does it. */
export const editorRequests = {
  /** The unsaved drafts, as the window wrote them. */
  readDrafts: z.strictObject({}),
  writeDrafts: z.strictObject({ text: z.string().max(MAX_DRAFTS_CHARS) }),
}

export interface EditorAnswers {
  readDrafts: string | undefined
}
