import { z } from 'zod'
import { isRecord } from './dotted-paths'

export const secretName = z.string().regex(/^[\w-]{1,100}$/, 'expected a name of letters, digits, _ and -')

/** Names are the same in any letter case, as an environment's are on Windows. */
export const secretKey = (name: string): string => name.toUpperCase().replaceAll('-', '_')

/** `{ "secret": "NAME" }`, in place of a value. */
export const secretReference = z.strictObject({ secret: secretName })
export type SecretReference = z.infer<typeof secretReference>

export const isSecretReference = (value: unknown): value is SecretReference =>
  isRecord(value) && 'secret' in value && secretReference.safeParse(value).success

/** What can be typed: text, a secret, or several of those in a row. Numbers are what a spreadsheet's cells often are. */
export const typedText = z.union(
  [
    z.string(),
    z.number().transform(String),
    secretReference,
    z.strictObject({ join: z.array(z.union([z.string(), secretReference])).max(100) }),
  ],
  { error: 'expected text, or { secret: NAME }' },
)
export type TypedText = z.output<typeof typedText>

/** The secrets that a text to be typed names. */
export const secretsIn = (text: unknown): SecretReference[] =>
  (isRecord(text) && Array.isArray(text.join) ? text.join : [text]).filter(isSecretReference)

/** All that is ever told of a secret. */
export const secretInfo = z.object({
  name: z.string(),
  /** A `totp` secret is a seed, and typing it types the current code. */
  kind: z.enum(['text', 'totp']),
  /** The hosts on which it may be typed, with their subdomains. */
  sites: z.array(z.string()),
  storage: z.enum(['keyring', 'plain', 'environment']),
})
export type SecretInfo = z.infer<typeof secretInfo>
