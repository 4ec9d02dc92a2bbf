import { PLACEHOLDER, type Step } from '../../../shared/steps'
import type { CallContext } from '../../commands/call'

const TYPING_ACTIONS = new Set(['fillInput', 'typeText', 'handleDialog'])

export const isTypedArgument = (action: string, argument: string): boolean =>
  argument === 'text' && TYPING_ACTIONS.has(action)

/** Whether a step types text that is written in it, which may be a password. */
export function typesLiteral({ action, text }: Step): boolean {
  if (!TYPING_ACTIONS.has(action)) return false
  return typeof text === 'number' || (typeof text === 'string' && text.replaceAll(PLACEHOLDER, '') !== '')
}

/** Does `enter`, and then calls `onHarmless` if no password field took the text. */
export async function watchingForPasswords<Result>(
  context: CallContext,
  enter: (context: CallContext) => Promise<Result>,
  onHarmless: () => void,
): Promise<Result> {
  let concealed = false
  const conceal = (secret: string): void => {
    concealed = true
    context.reporter.conceal(secret)
  }
  const result = await enter({ ...context, reporter: { ...context.reporter, conceal } })
  if (!concealed) onHarmless()
  return result
}
