import { isRecord } from '../dotted-paths'
import { HandError } from '../errors'
import { isSecretReference } from '../secrets'
import { isLasting } from '../signs'
import { type CommandName, commandNames, specOf } from './catalogue'

/** The commands that scripts and steps can call. */
export const helperNames: CommandName[] = commandNames.filter((name) => specOf(name).helper !== false)

/** Turns `fillInput('#a', 'text', { timeout: 1 })`'s values into named arguments. */
export function namedArguments(name: CommandName, values: readonly unknown[]): Record<string, unknown> {
  const { args, positional = [] } = specOf(name)
  const given = values.slice(0, values.findLastIndex((value) => value !== undefined) + 1)
  const last = given.at(-1)
  // An object is the options unless it stands where the command takes an object, as extractList's fields do.
  const slot = positional[given.length - 1]
  const takesObject =
    slot !== undefined &&
    (isSecretReference(last) || isLasting(last) || (args.shape[slot]?.safeParse({ key: '' }).success ?? false))
  const options = isRecord(last) && !takesObject ? last : undefined
  if (options) given.pop()
  if (given.length > positional.length) {
    throw new HandError('invalid_input', `${name} takes (${[...positional, '{ options }'].join(', ')}), but got more.`)
  }
  const named = positional.map((key, index) => [key, given[index]] as const).filter(([, value]) => value !== undefined)
  return { ...options, ...Object.fromEntries(named) }
}
