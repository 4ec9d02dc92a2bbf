import type { scriptCommands } from '../../../shared/commands/scripts'
import { HandError } from '../../../shared/errors'
import type { Handlers } from '../../commands/call'
import { Trail } from '../../commands/trail'
import type { Runs } from '../runs'
import { runScript, type ScriptParts } from './run-script'

export const scriptHandlers = (parts: ScriptParts & { runs: Runs }): Handlers<keyof typeof scriptCommands> => ({
  runScript({ source, name, input }, { deadline, ...caller }) {
    deadline.waitingFor('the script to end')
    deadline.blockedBy(new HandError('timeout', 'it was still running.', { remedy: 'Allow more time with --timeout.' }))
    const trail = new Trail(caller.cursor, caller.trail)
    const spec = { kind: 'script', name, input, source, trail } as const
    const script = { source, input: input ?? {}, onConsole: (text: string) => caller.reporter.aside?.(text) }
    return parts.runs.execute({ ...caller, trail, signal: deadline.signal }, spec, (context) =>
      runScript(parts, script, context),
    )
  },
})
