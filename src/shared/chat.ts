/** Conversations with the assistant. */
import { z } from 'zod'
import type { ErrorData } from './errors'
import { callerKind } from './spaces'

export const MAX_REQUEST_CHARS = 20_000

const error: z.ZodType<ErrorData> = z.object({
  code: z.custom<ErrorData['code']>((code) => typeof code === 'string'),
  message: z.string(),
  remedy: z.string(),
})

/** Only `done` is a success. */
export const outcome = z.enum(['done', 'failed', 'stopped', 'limit'])
export type Outcome = z.infer<typeof outcome>

const tally = { steps: z.int(), scripts: z.int(), tokens: z.int() }

const chatEntry = z.discriminatedUnion('kind', [
  /** The person's words, the model's, and ours. */
  z.object({ kind: z.enum(['request', 'text', 'note']), text: z.string() }),
  /** It has an output once it has ended. */
  z.object({ kind: z.literal('script'), source: z.string(), output: z.string().optional(), error: error.optional() }),
  z.object({ kind: z.literal('end'), outcome, error: error.optional(), ...tally }),
])
export type ChatEntry = z.infer<typeof chatEntry>
export type EntryOf<Kind extends ChatEntry['kind']> = ChatEntry & { kind: Kind }

export const conversationHead = z.object({
  id: z.string(),
  title: z.string(),
  /** Where its last request ended. */
  space: z.string(),
  updatedAt: z.string(),
  status: z.enum(['running', ...outcome.options]),
})
export type ConversationHead = z.infer<typeof conversationHead>

export const keptAs = z.enum(['task', 'monitor'])
export type KeptAs = z.infer<typeof keptAs>

export const conversationView = conversationHead.extend({
  entries: z.array(chatEntry),
  /** What its last job can be kept as. */
  canKeep: z.array(keptAs),
  /** While it runs: who asked, and where it works. */
  askedBy: callerKind.optional(),
  page: z.object({ spaceId: z.string(), tabId: z.string() }).optional(),
})
export type ConversationView = z.infer<typeof conversationView>

export const askResult = z.object({ conversation: z.string(), answer: z.string(), ...tally })
