// What the gate tells the window: who calls, what waits for the person, what they have allowed, and what was done.
import { z } from 'zod'
import type { ErrorCode } from './errors'
import type { Box } from './geometry'
import { callerKind, type CallerKind } from './spaces'
import type { Draft } from './twitter'

export const PERMISSIONS = [
  'web.access',
  'web.script',
  'web.credentials',
  'file.read',
  'file.write',
  'secrets.use',
  'model.use',
] as const
export const permission = z.enum(PERMISSIONS)
export type Permission = z.infer<typeof permission>

export const role = z.enum(['operator.write', 'operator.read'])
export type Role = z.infer<typeof role>

/** `full` adds what can do anything in a Space: js, cdp, cookies, forks and the DevTools endpoint. */
const spaceLevel = z.enum(['use', 'full'])
export type SpaceLevel = z.infer<typeof spaceLevel>

export type Access = 'read' | 'write'

const savedKind = z.enum(['schedule', 'monitor', 'webhook'])
export type SavedKind = z.infer<typeof savedKind>

/** Who calls, as a person would recognise them. */
export interface Who {
  /** Who started the work, or saved it. */
  kind: CallerKind
  /** What an MCP client calls itself. */
  name?: string
  /** What does the work for them, outermost first: a schedule, and the Hand that it runs. */
  through: { kind: SavedKind | 'hand'; name: string }[]
}

export interface SpaceName {
  id: string
  name: string
}

const riskyStep = z.object({ action: z.string(), target: z.string() })
export type RiskyStep = z.infer<typeof riskyStep>

/** What a schedule, monitor or webhook was approved to do. It is stored with it, as JSON. */
export const authority = z.object({
  id: z.string(),
  kind: savedKind,
  name: z.string(),
  maker: z.object({ kind: callerKind, name: z.string().optional() }),
  spaceId: z.string(),
  level: spaceLevel,
  /** What relative paths are relative to. */
  cwd: z.string(),
  paths: z.array(z.string()),
  risky: z.array(riskyStep),
})
export type Authority = z.infer<typeof authority>

/** Exactly what a caller wants to do. */
export type Ask =
  | { kind: 'space'; level: SpaceLevel }
  | { kind: 'file'; path: string; access: Access }
  /** To open a file: address. */
  | { kind: 'page'; url: string }
  /** `risk` is what the control does, such as `pay`. "Always" holds for that control on that site. */
  | { kind: 'act'; risk: string; control: string; site: string; url: string }
  /** To call a page's own tool. "Always" holds for that tool on that site, while its description stays the same. */
  | { kind: 'tool'; name: string; description: string; site: string; url: string; input: unknown }
  /** `source` is the script of a user's own Hand. */
  | { kind: 'run'; hand: string; input: unknown; source?: string }
  /** `reach` is the permissions and the sites that its manifest asks for. */
  | { kind: 'extension'; name: string; path: string; reach: string[] }
  /** A write on X. The first `sent` posts are there already. `url` is the post that is answered or deleted. */
  | { kind: 'post'; deed: 'publish' | 'delete'; account: string; posts: Draft[]; sent: number; url?: string }
  /** To save every login and secret in a backup there. */
  | { kind: 'backup'; folder: string }
  /** To send what pages show to these hosts or addresses. */
  | { kind: 'alert'; recipients: string[] }
  /** `task` replaces a saved task of someone else's, and `removal` deletes one. */
  | {
      kind: 'save'
      what: SavedKind | 'task' | 'removal'
      name: string
      task: unknown
      paths: string[]
      risky: RiskyStep[]
    }

/** The page, with the box of the control in the picture's own pixels. */
export interface Picture {
  dataUrl: string
  width: number
  height: number
  box?: Box
}

export const answer = z.enum(['once', 'job', 'always', 'deny'])
export type Answer = z.infer<typeof answer>

/** A question that waits for the person. Times are Unix milliseconds. */
export interface Approval {
  id: string
  who: Who
  space?: SpaceName
  tabId?: string
  ask: Ask
  /** The command that waits. `code` is the source of `js` or the method of `cdp`, and `args` are the others. */
  command?: { name: string; code?: string; args?: Record<string, unknown> }
  picture?: Picture
  /** The answers to offer. */
  answers: Answer[]
  askedAt: number
  expiresAt: number
}

/** Something that the person has allowed, and can take back. A run's `input` and `source` are left out. */
export interface Grant {
  id: string
  who: Who
  space?: SpaceName
  ask: Ask
  lasts: 'job' | 'always'
  grantedAt: number
}

/** The terminal, or an agent that has connected. */
export interface KnownCaller {
  id: string
  kind: CallerKind
  name?: string
  role: Role
}

/** A Space that the person has taken over, or is called to. */
export interface Takeover {
  space: SpaceName
  since: number
  /** Set while a caller waits for the person to do something. */
  handOff?: { who: Who; message: string; tabId?: string }
}

export type Verdict = Answer | 'expired' | 'withdrawn' | 'approve_all' | 'approve_none' | 'nobody_there'

export type Happening =
  /** `error` is why it failed or was refused. A refusal has its `reason`, in English. */
  | { kind: 'command'; name: string; subject?: string; error?: ErrorCode; reason?: string }
  | { kind: 'approval'; ask: Ask; verdict: Verdict }
  | { kind: 'revoked'; ask: Ask }
  | { kind: 'role'; role: Role }
  | { kind: 'control'; change: 'took_over' | 'handed_back' | 'handed_off' | 'declined' }

/** A line of the activity log. `count` says how often the same happened in a row. */
export interface ActivityEntry {
  id: number
  time: number
  who: Who
  space?: SpaceName
  what: Happening
  count: number
}

export interface ActivityQuery {
  limit: number
  /** The id of the last entry of the previous page. */
  before?: number
  spaceId?: string
  caller?: CallerKind
  /** Leaves out the commands that were not refused. */
  onlyDecisions?: boolean
}
