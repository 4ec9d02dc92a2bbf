import { z } from 'zod'
import { isRecord } from './dotted-paths'
import type { Destination } from './ipc/places'

const MAX_CHANNELS_EACH = 10

const named = z.strictObject({ secret: z.string().min(1).max(200) })
/** A text, or the name of the secret that holds it. */
const guarded = z.union([z.string().min(1).max(1000), named])
export type Guarded = z.infer<typeof guarded>

const error = 'expected an http or https address'
const endpoint = z.union([z.url({ protocol: /^https?$/, error }).max(4000), named], { error })
const mailbox = z.email({ pattern: z.regexes.html5Email }).max(254)

const smtp = z.strictObject({
  host: z.string().trim().min(1).max(253),
  port: z.int().min(1).max(65_535).optional(),
  /** By default `tls` on port 465, and otherwise `starttls` unless the server is on this machine. */
  security: z.enum(['tls', 'starttls', 'none']).optional(),
  user: z.string().min(1).max(254).optional(),
  password: guarded.optional(),
  from: mailbox.optional(),
})

/** Each kind of address is known by the key of that name. */
export const ADDRESSES = {
  webhook: z.strictObject({ webhook: endpoint, secret: guarded.optional() }),
  email: z.strictObject({ email: z.union([mailbox, z.array(mailbox).min(1).max(20)]), smtp }),
  ntfy: z.strictObject({ ntfy: endpoint, token: guarded.optional() }),
  slack: z.strictObject({ slack: endpoint }),
  feishu: z.strictObject({ feishu: endpoint, secret: guarded.optional() }),
  dingtalk: z.strictObject({ dingtalk: endpoint, secret: guarded.optional() }),
  wecom: z.strictObject({ wecom: endpoint }),
}

export const channelKind = z.object(ADDRESSES).keyof()
export type ChannelKind = z.infer<typeof channelKind>

export const kindOf = (address: object): ChannelKind | undefined => channelKind.options.find((kind) => kind in address)

/** A union's own error says only that no option fits. */
function misfit({ input }: { input: unknown }): string {
  const kind = isRecord(input) ? kindOf(input) : undefined
  const issue = kind && ADDRESSES[kind].safeParse(input).error?.issues[0]
  if (!issue) return `expected one of the keys channel, ${channelKind.options.join(', ')}`
  return [...issue.path, issue.message.replace(/^Invalid input: /, '')].join(': ')
}

export const channelAddress = z.union(Object.values(ADDRESSES), { error: misfit })
export type ChannelAddress = z.infer<typeof channelAddress>
export type AddressOf<Kind extends ChannelKind> = z.infer<(typeof ADDRESSES)[Kind]>

export const channelName = z.string().trim().min(1).max(100)

/** Where alerts go beside the desktop: addresses, and saved channels by name or id. */
export const notify = z
  .array(z.union([z.strictObject({ channel: channelName }), ...Object.values(ADDRESSES)], { error: misfit }))
  .max(MAX_CHANNELS_EACH)
  .describe('Where alerts go, such as [{ "webhook": url }] or [{ "channel": name }].')
export type Notify = z.infer<typeof notify>

/** What may be shown of a channel. */
export const channelInfo = z.object({
  id: z.string(),
  /** An address that was given in `notify` has none. */
  name: z.string().optional(),
  kind: channelKind,
  /** The host or the recipients, and never a token. */
  to: z.string(),
  /** How many alerts it has yet to take. */
  waiting: z.number(),
  /** How many were given up. */
  lost: z.number(),
  /** Why the last try failed. */
  error: z.string().optional(),
})
export type ChannelInfo = z.infer<typeof channelInfo>

/** What raises alerts. A channel tells the desktop that it is failing. */
export interface AlertSource {
  kind: 'monitor' | 'schedule' | 'channel'
  id: string
}

export type Worded = string | { en: string; zh: string }

export interface Alert<Text = Worded> {
  event: 'changed' | 'signed_out' | 'needs_person' | 'failed' | 'test'
  /** One line, with the monitor's or the task's name. */
  title: Text
  /** Plain text, which each channel cuts to its own limit. */
  text: Text
  url?: string
  /** Further fields of a webhook's JSON. */
  data?: Record<string, unknown>
  /** Where a click on the desktop notification leads. */
  destination?: Destination
}

export interface RaisedAlert<Text = string> extends Alert<Text> {
  /** The same in each channel and on each try. */
  id: string
  time: number
  source?: AlertSource
}
