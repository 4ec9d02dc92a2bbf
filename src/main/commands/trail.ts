import type { CommandName } from '../../shared/commands/catalogue'
import { isRecord, isText } from '../../shared/dotted-paths'
import type { LastingTarget } from '../../shared/signs'
import type { Space } from '../browser/space'
import { isStep } from '../tasks/keeping/selection'
import type { Call, CallContext } from './call'
import type { Cursor } from './cursor'

const MAX_FOOTPRINTS = 5000
/** A longer text is not what someone reads in order to type it. */
const MAX_READ_CHARS = 500

/** Where a caller stands. */
export interface Standpoint {
  tabId?: string
  url?: string
}

/** A command that has succeeded. */
export interface Footprint {
  action: CommandName
  /** Those that were given, with absolute paths. */
  args: Record<string, unknown>
  targets: Record<string, LastingTarget>
  spaceId?: string
  before: Standpoint
  /** The tab that it ended in, and the caller's open tabs and popups then. */
  tabId?: string
  open: string[]
  popupId?: string
  /** That of the page that it loaded. */
  status?: number
  read?: string
  /** What it entered into password fields. */
  passwords?: string[]
}

/** For each Space, the trail of the agent that last worked there. It outlasts the agent's connection. */
export const agentTrails = new WeakMap<Space, Trail>()

/** What a connection or a script has done so far, so that it can be kept as a task. It stays in memory. */
export class Trail {
  readonly prints: Footprint[] = []
  /** Its beginning has been dropped. */
  isCut = false
  /** The tasks that were saved from it, each with the last thing that had been done by then. */
  readonly saves: { id: string; last: Footprint | undefined }[] = []

  constructor(
    private readonly cursor: Cursor,
    /** A script's doings are its connection's too. */
    readonly outer?: Trail,
  ) {}

  /** Gives what to call if the command succeeds. It does not follow Hands and monitors, which have tabs of their own. */
  begin({ cursor, confines }: CallContext, call: Call): ((input: unknown, result: unknown) => void) | undefined {
    if (cursor !== this.cursor || confines) return undefined
    const tab = cursor.nearestTab
    const start = { before: { tabId: tab?.id, url: tab?.url }, targets: {} }
    call.onTargets = (targets) => void (start.targets = targets)
    return (input, result) => this.#note(call, start, input, result)
  }

  #note(call: Call, start: Pick<Footprint, 'before' | 'targets'>, input: unknown, result: unknown): void {
    const { cursor } = this
    const { name, args } = call.command
    const space = cursor.existingSpace
    const { newTab, status } = isRecord(result) ? result : {}
    const typed = isText(args.text) ? args.text : call.isSecretKey && isText(args.key) ? args.key : undefined
    const print: Footprint = {
      action: name as CommandName,
      args: Object.fromEntries(Object.keys(isRecord(input) ? input : {}).map((key) => [key, args[key]])),
      ...start,
      spaceId: space?.id,
      tabId: cursor.heldTab?.id,
      open: space?.tabs.filter((tab) => !tab.temporary && cursor.canTake(tab)).map(({ id }) => id) ?? [],
      popupId: isRecord(newTab) ? String(newTab.tabId) : undefined,
      status: typeof status === 'number' ? status : undefined,
      read: name === 'readText' && isText(result) && result.length <= MAX_READ_CHARS ? result : undefined,
      passwords: typed === undefined ? undefined : call.isSecretKey ? [typed] : space?.passwords.among(typed),
    }
    this.#add(print)
    if (space && call.caller === 'agent' && isStep(print)) agentTrails.set(space, this.outer ?? this)
  }

  #add(print: Footprint): void {
    if (this.prints.push(print) > MAX_FOOTPRINTS) {
      this.prints.splice(0, MAX_FOOTPRINTS / 2)
      this.isCut = true
    }
    if (this.outer) this.outer.#add(print)
  }
}
