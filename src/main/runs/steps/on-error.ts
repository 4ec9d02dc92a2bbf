// Which failures a step's `onError` may go past.
import { type CommandName, specOf } from '../../../shared/commands/catalogue'
import type { ErrorCode, ErrorData, HandError } from '../../../shared/errors'

export const RETRY_PAUSES_MS = [1000, 3000]

/** These are about the run, and no other step would fare better. */
const FINAL = new Set<ErrorCode>(['cancelled', 'permission_denied', 'user_in_control', 'rate_limited', 'setup_needed'])
/** A command that fails with one of these has sent nothing to the page. */
const UNREACHED = new Set<ErrorCode>(['element_not_found', 'ambiguous_target'])
/** Doing these again leaves things as doing them once does. */
const REPEATABLE = new Set<CommandName>(['gotoAndWait', 'openOrReuseTab', 'hover', 'fillInput', 'setChecked'])

export const maySkip = ({ code, place }: HandError): boolean => !FINAL.has(code) && place.signIn === undefined

export function mayRetry(action: CommandName, { code }: ErrorData): boolean {
  if (FINAL.has(code) || code === 'invalid_input') return false
  const { group, effects } = specOf(action)
  const onlyLooks = effects.length > 0 && effects.every((effect) => effect === 'reads')
  return onlyLooks || REPEATABLE.has(action) || (group === 'Act' && UNREACHED.has(code))
}
