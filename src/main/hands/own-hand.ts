import { HandError, toErrorData } from '../../shared/errors'
import { taskInput } from '../../shared/hands'
import { inputSchema } from '../../shared/template-parameters'
import { runScript, type ScriptParts } from '../runs/scripts/run-script'
import type { HandDefinition } from './definition'
import type { OwnScript } from './registry'

/** Whoever called the Hand does not have its script before them. */
function placedIn(file: string, thrown: unknown): HandError {
  const error = toErrorData(thrown)
  return HandError.from(error.line ? { ...error, message: `${file}, line ${error.line}: ${error.message}` } : error)
}

/** A user's own Hand: a script in the sandbox, which sees `input` and `config`. */
export const defineOwnHand = (parts: ScriptParts, { file, source, parameters }: OwnScript): HandDefinition => ({
  parameters: parameters ?? [],
  input: parameters ? inputSchema(parameters) : taskInput,
  config: taskInput,
  run: (input, { context, config, browsing, run, keepsLastTab }) =>
    browsing.inOwnTabs(context, { run, keepLast: keepsLastTab }, () =>
      runScript(parts, { source, input, config }, context).catch((error) => Promise.reject(placedIn(file, error))),
    ),
})
