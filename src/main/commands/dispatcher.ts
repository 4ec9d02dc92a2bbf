import { activityOf, isDeed } from '../../shared/activity'
import {
  type CommandName,
  commandNames,
  type InputOf,
  isCommandName,
  type ResultOf,
  specOf,
} from '../../shared/commands/catalogue'
import { type CommandGroup, type CommandSpec, DEFAULT_TIMEOUT } from '../../shared/commands/define'
import { Deadline } from '../../shared/deadline'
import { type ErrorCode, type ErrorData, HandError, toErrorData } from '../../shared/errors'
import type { Authority, SpaceLevel } from '../../shared/gate'
import { checkNesting } from '../../shared/json'
import { didYouMean } from '../../shared/nearest'
import { validate } from '../../shared/validate'
import type { Space } from '../browser/space'
import type { Gate } from '../gate/gate'
import { savedWorkOf } from '../gate/identity'
import { Job } from '../gate/job'
import { type Args, type Needs, needsOf } from '../gate/needs'
import type { Redactor } from '../gate/redactor'
import type { Call, CallContext, Handlers } from './call'
import type { Cursor } from './cursor'
import { contextOf, type Occasion, type SavedContext } from './saved-work'
import { reportTargets, watchTargets } from './sightings'
import { UnderWay } from './under-way'

const REFUSALS = new Set<ErrorCode>(['permission_denied', 'user_in_control', 'rate_limited'])
const NO_TARGET = new Set<ErrorCode>(['element_not_found', 'ambiguous_target'])
const LOOKING = new Set<CommandGroup>(['Tabs', 'Read', 'Wait'])

/** The one door: every command of every caller is validated, gated, timed and logged here. */
export class Dispatcher {
  readonly #underWay: UnderWay
  #handlers: Handlers | undefined

  constructor(
    private readonly gate: Gate,
    /** Hides the stored secrets. */
    private readonly redactor: Redactor,
  ) {
    this.#underWay = new UnderWay(gate)
  }

  /** The handlers come later, because runs are commands that call commands. */
  serve(handlers: Handlers): void {
    this.#handlers = handlers
  }

  /** Gives the context in which a schedule, monitor or webhook runs, with tabs of its own. */
  actAs(authority: Authority, occasion: Occasion): SavedContext {
    return contextOf(this.gate.spaces, authority, occasion)
  }

  /** For the app's own code, which knows the command. */
  call<Name extends CommandName>(context: CallContext, name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    return this.dispatch(context, name, input) as Promise<ResultOf<Name>>
  }

  /** For what comes from outside. It rejects only with a HandError. */
  async dispatch(context: CallContext, name: string, input: unknown): Promise<unknown> {
    if (!isCommandName(name)) {
      throw new HandError('invalid_input', `There is no command named ${name}.${didYouMean(name, commandNames)}`)
    }
    const spec = specOf(name)
    checkNesting(input, `The input of ${name}`)
    const args: Args = validate(spec.args, input, name)
    const asked = typeof args.timeout === 'number' ? args.timeout : undefined
    using deadline = new Deadline(asked ?? spec.timeout ?? DEFAULT_TIMEOUT, context.signal, asked === undefined)
    const job = context.job ?? new Job()
    if (!context.job) deadline.onEnd(() => job[Symbol.dispose]())
    if (!spec.duringTakeOver) job.follow(deadline)
    const allowedOnce = context.allowedOnce ?? new Set()
    const call: Call = { ...context, job, allowedOnce, deadline, command: { name, args }, subject: undefined }
    const needs = needsOf(spec, args)
    let space: Space | undefined
    try {
      for (;;) {
        deadline.check()
        space = needs.level && this.gate.spaceOf(call, spec, args)
        // A command that may go on starts in this very turn, so that commands keep their order.
        const wait = this.gate.judge(call, spec, args, needs, space)
        if (!wait) break
        await wait
      }
      context.onCommand?.(name, args)
      if (needs.level && spec.space === undefined) this.#pin(call, space, needs.level)
      // The catalogue ties each name to its arguments, which a lookup by a run-time name can't show.
      const handler = this.#handlers?.[name] as (args: Args, call: Call) => unknown
      const leavePrint = context.trail?.begin(context, call)
      watchTargets(call)
      const result = await this.#underWay.watch(call, spec, needs, space, () => handler(args, call))
      reportTargets(call)
      leavePrint?.(input, result)
      if (isDeed(name)) context.reporter.log({ level: 'action', ...activityOf(name, call.subject) })
      if (needs.level === 'use') this.gate.files.noteResult(call, result)
      this.#note(context, call, spec, needs, space)
      return this.redactor.isEmpty ? result : this.redactor.data(result)
    } catch (thrown) {
      const error = this.redactor.error(toErrorData(thrown))
      if (NO_TARGET.has(error.code)) context.onNoTarget?.(name)
      if (error.code === 'permission_denied') context.onDenied?.(error)
      this.#note(context, call, spec, needs, space, error)
      throw HandError.from(error)
    }
  }

  /** A command beside this one may move their cursor meanwhile, to a Space in which this one was not admitted. */
  #pin(call: Call, admitted: Space | undefined, level: SpaceLevel): void {
    const unpinned = { ...call }
    const { cursor } = call
    const { spaceName } = cursor
    const get = (): Cursor => {
      const now = cursor.existingSpace
      if (!now || now === admitted) return cursor
      const isJustMade = !admitted && now.name === spaceName && this.gate.hasRight(unpinned, now, level)
      if (isJustMade || this.gate.isOpenTo(unpinned, now, level)) return cursor
      throw new HandError('permission_denied', `The current Space became "${now.name}" while this was under way.`, {
        remedy: 'Await each command before going to another Space.',
      })
    }
    Object.defineProperty(call, 'cursor', { get })
  }

  #note(
    { cursor, job }: CallContext,
    call: Call,
    spec: CommandSpec,
    needs: Needs,
    touched: Space | undefined,
    error?: ErrorData,
  ): void {
    const { name, args } = call.command
    const reason = error && REFUSALS.has(error.code) ? error.message : undefined
    const [[key = ''] = []] = needs.paths
    if (spec.unlogged || !(needs.level || needs.changes || key || reason || spec.group === 'Tasks')) return
    // The window's panels look at things as they open, which the person didn't do. Only a run of theirs has a job.
    if (!reason && needs.onlyLooks && call.caller === 'person' && !job && !call.confines?.length) return
    // A monitor has a history of its own, and its looking would push all else out of the log.
    if (!reason && LOOKING.has(spec.group) && savedWorkOf(call)?.kind === 'monitor') return
    const subject = call.subject ?? (key ? String(args[key]) : undefined)
    const space = touched ?? (needs.manages ? undefined : cursor.existingSpace)
    const { caller, clientName, confines } = call
    const what = { kind: 'command', name, subject, error: error?.code, reason } as const
    this.gate.activity.add({ caller, clientName, confines }, space, what)
  }
}
