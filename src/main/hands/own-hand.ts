import { taskInput } from '../../shared/hands'
import { inputSchema, type Parameter } from '../../shared/template-parameters'
import { runScript, type ScriptParts } from '../runs/scripts/run-script'
import type { HandDefinition } from './definition'

/** A user's own Hand: a script in the sandbox, which sees `input` and `config`. */
export const defineOwnHand = (parts: ScriptParts, source: string, parameters?: Parameter[]): HandDefinition => ({
  parameters: parameters ?? [],
  input: parameters ? inputSchema(parameters) : taskInput,
  config: taskInput,
  run: (input, { context, config, browsing, run, keepsLastTab }) =>
    browsing.inOwnTabs(context, { run, keepLast: keepsLastTab }, () =>
      runScript(parts, { source, input, config }, context),
    ),
})
