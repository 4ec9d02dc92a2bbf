import { parseAddress } from '../../shared/address'
import type { CommandSpec } from '../../shared/commands/define'
import { HandError } from '../../shared/errors'
import type { Access, Ask, Authority, Permission, Role, SpaceLevel } from '../../shared/gate'
import type { Flags } from '../../shared/protocol'
import type { Space } from '../browser/space'
import type { Spaces } from '../browser/spaces'
import type { Database } from '../storage/database'
import type { Home } from '../storage/home'
import { ActivityLog } from './activity-log'
import { Approvals } from './approvals'
import { Control, userInControl } from './control'
import { authorize, confine, type HandTerms, type SavedTerms } from './delegation'
import { FileRights } from './file-rights'
import { Grants } from './grants'
import { type Identity, isPerson, savedWorkOf } from './identity'
import type { Args, Needs } from './needs'
import type { Redactor } from './redactor'
import { Roles } from './roles'
import { barrierTo, checkConfinedTo, describeConfines, hasByRight } from './space-rights'
import type { Asker } from './waiting'

export interface GateParts {
  home: Home
  database: Database
  flags: Flags
  spaces: Spaces
  /** Hides the stored secrets. */
  redactor: Pick<Redactor, 'data'>
}

/** Decides what each caller may do, and asks the person where the rules leave it to them. */
export class Gate {
  readonly activity: ActivityLog
  readonly grants: Grants
  readonly roles: Roles
  readonly approvals: Approvals
  readonly control: Control
  readonly files: FileRights
  readonly spaces: Spaces

  constructor({ home, database, flags, spaces, redactor }: GateParts) {
    const activity = (this.activity = new ActivityLog(database, redactor))
    const grants = (this.grants = new Grants(database, spaces, activity))
    this.roles = new Roles(database, activity)
    this.approvals = new Approvals({ flags, grants, activity, redactor })
    this.control = new Control({ flags, spaces, grants, activity })
    this.files = new FileRights(home, flags)
    this.spaces = spaces
  }

  /** The Space that a command would touch. One that is kept for another kind of caller is made, so as to be asked for. */
  spaceOf({ caller, cursor }: Asker, { space: key }: CommandSpec, args: Args): Space | undefined {
    const named = key ? args[key] : undefined
    if (typeof named === 'string') return this.spaces.findOrMakeKept(named, caller)
    return cursor.existingSpace ?? this.spaces.findOrMakeKept(cursor.spaceName, caller)
  }

  /**
   * Throws if a command is barred, and makes its paths absolute. If it has to wait for the person it gives that wait,
   * after which it must be judged again.
   */
  judge(call: Asker, spec: CommandSpec, args: Args, needs: Needs, space?: Space): Promise<unknown> | undefined {
    this.#checkCaller(call, spec, needs)
    if (needs.level) checkConfinedTo(call, space)
    const asks = needs.paths.flatMap(([key, access]) => this.#judgePaths(call, args, key, access))
    if (space && needs.level) {
      if (!hasByRight(call, space, needs.level)) asks.unshift({ kind: 'space', level: needs.level })
      if (this.control.of(space) && !isPerson(call) && !spec.duringTakeOver) {
        if (!call.confines) throw userInControl(space)
        return this.control.waitForControl(call, space)
      }
    }
    const open = asks.find((ask) => !this.approvals.allows(call, ask, space))
    return open && this.approvals.ask(call, open, undefined, space)
  }

  roleOf(identity: Identity): Role {
    return this.roles.of(identity)
  }

  checkMayChange(identity: Identity): void {
    if (this.roleOf(identity) !== 'operator.read') return
    throw new HandError('permission_denied', 'This caller has the role operator.read, and may only look.', {
      remedy: "Ask the person to change its role in the window's settings.",
    })
  }

  /** Throws if the caller is a Hand that lacks a permission. */
  require({ confines }: Identity, permission: Permission): void {
    const lacking = confines?.find(({ permissions }) => permissions && !permissions.includes(permission))
    if (!lacking) return
    throw new HandError('permission_denied', `${describeConfines(lacking)} lacks the permission ${permission}.`, {
      remedy: `Add "${permission}" to \`requires\` in its manifest.`,
    })
  }

  /** Whether a caller may be told of what is in a Space. What is left of a deleted one is the user's. */
  mayLook(asker: Asker, spaceId: string | undefined): boolean {
    if (barrierTo(asker, spaceId)) return false
    const space = this.spaces.byId(spaceId ?? '')
    if (!space) return asker.caller !== 'agent' || this.approvals.mode === 'all'
    return this.hasRight(asker, space, 'use')
  }

  hasRight(asker: Asker, space: Space, level: SpaceLevel): boolean {
    return hasByRight(asker, space, level) || this.approvals.allows(asker, { kind: 'space', level }, space)
  }

  /** Whether a command could start there at once. */
  isOpenTo(asker: Asker, space: Space, level: SpaceLevel): boolean {
    if (isPerson(asker)) return true
    return !barrierTo(asker, space.id) && !this.control.of(space) && this.hasRight(asker, space, level)
  }

  async admitSpace(asker: Asker, space: Space, level: SpaceLevel): Promise<void> {
    checkConfinedTo(asker, space)
    if (!hasByRight(asker, space, level)) await this.approvals.ask(asker, { kind: 'space', level }, undefined, space)
  }

  /** Gives back a path as an absolute one, once this caller may use it. */
  async admitCallersPath(typed: string, access: Access, asker: Asker): Promise<string> {
    this.require(asker, `file.${access}`)
    const { path, ask } = this.files.judge(asker, typed, access)
    if (ask) await this.approvals.ask(asker, ask)
    return path
  }

  /** Gives back a typed address as a URL, once this caller may load it. */
  async admitAddress(typed: string, asker: Asker): Promise<string> {
    const url = parseAddress(typed)
    const ask = this.files.judgePage(asker, url)
    if (ask) {
      this.require(asker, 'file.read')
      await this.approvals.ask(asker, ask)
    }
    return url.href
  }

  /** For a Hand that requires approval. Starting it in the window or the terminal, or saving it, was that. */
  async approveRun(asker: Asker, run: { hand: string; input: unknown; source?: string }): Promise<void> {
    const isVouchedFor = asker.confines
      ? savedWorkOf(asker) === asker.confines.at(-1)
      : asker.caller === 'person' || asker.caller === 'terminal'
    if (!isVouchedFor) await this.approvals.ask(asker, { kind: 'run', ...run })
  }

  /** Gives the context of a Hand that this caller starts in its current Space. */
  confine<Context extends Asker>(asker: Context, terms: HandTerms): Promise<Context> {
    return confine(this, asker, terms)
  }

  /** Approves a schedule, monitor or webhook as it is saved or changed. */
  authorize(asker: Asker, terms: SavedTerms): Promise<Authority> {
    return authorize(this, asker, terms)
  }

  /** Call it when saved work is removed, or has a new authority. */
  retire({ id }: Authority): void {
    this.grants.retire(id)
  }

  #checkCaller(call: Asker, { only }: CommandSpec, needs: Needs): void {
    if (only && (call.confines || (call.caller !== 'person' && call.caller !== only))) {
      const [who, where] =
        only === 'person' ? ['person', 'window'] : ['person or the terminal', 'window or with `hand`']
      throw new HandError('permission_denied', `Only the ${who} may call ${call.command?.name}.`, {
        remedy: `Ask the person to do it in the ${where}.`,
      })
    }
    if (needs.changes) this.checkMayChange(call)
    const barred = needs.manages && call.confines?.find(({ manages }) => !manages)
    if (barred) {
      throw new HandError('permission_denied', `${describeConfines(barred)} may not call ${call.command?.name}.`, {
        remedy: 'Do it in the window, in the terminal or in a script.',
      })
    }
    for (const permission of needs.permissions) this.require(call, permission)
  }

  #judgePaths(call: Asker, args: Args, key: string, access: Access): Ask[] {
    const value = args[key]
    const judged = [value].flat().map((typed) => this.files.judge(call, String(typed), access))
    args[key] = Array.isArray(value) ? judged.map(({ path }) => path) : judged[0]?.path
    return judged.flatMap(({ ask }) => ask ?? [])
  }
}
