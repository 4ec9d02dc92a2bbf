import { activityOf, isDeed } from '../../shared/activity'
import {
  type CommandName,
  commandNames,
  type InputOf,
  isCommandName,
  type ResultOf,
  specOf,
} from '../../shared/commands/catalogue'
import { type CommandSpec, DEFAULT_TIMEOUT } from '../../shared/commands/define'
import { Deadline } from '../../shared/deadline'
import { HandError, toErrorData } from '../../shared/errors'
import { didYouMean } from '../../shared/nearest'
import { validate } from '../../shared/validate'
import type { Gate } from '../gate/gate'
import type { Call, CallContext, Handlers } from './call'

type Args = Record<string, unknown>

/** The one door: every command of every caller is validated, gated, timed and logged here. */
export class Dispatcher {
  #handlers: Handlers | undefined

  constructor(private readonly gate: Gate) {}

  /** The handlers come later, because runs are commands that call commands. */
  serve(handlers: Handlers): void {
    this.#handlers = handlers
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
    const args: Args = validate(spec.args, input, name)
    const asked = typeof args.timeout === 'number' ? args.timeout : undefined
    using deadline = new Deadline(asked ?? spec.timeout ?? DEFAULT_TIMEOUT, context.signal, asked === undefined)
    const call: Call = { ...context, deadline, subject: undefined }
    try {
      deadline.check()
      this.gate.admitSpaces(name, args, call.caller, call.cursor)
      this.#admitPaths(spec, args, call)
      // The catalogue ties each name to its arguments, which a lookup by a run-time name can't show.
      const handler = this.#handlers?.[name] as (args: Args, call: Call) => unknown
      const result = await handler(args, call)
      if (isDeed(name)) context.reporter.log({ level: 'action', ...activityOf(name, call.subject) })
      return result
    } catch (error) {
      throw error instanceof HandError ? error : HandError.from(toErrorData(error))
    }
  }

  #admitPaths({ paths = {} }: CommandSpec, args: Args, call: Call): void {
    for (const [key, access] of Object.entries(paths)) {
      const value = args[key]
      if (!access || value === undefined) continue
      const admit = (path: unknown): unknown =>
        typeof path === 'string' ? this.gate.admitCallersPath(path, access, call) : path
      args[key] = Array.isArray(value) ? value.map(admit) : admit(value)
    }
  }
}
