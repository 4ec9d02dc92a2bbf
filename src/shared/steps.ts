import { z } from 'zod'
import { isCommandName, specOf } from './commands/catalogue'
import { helperNames } from './commands/helper-call'
import { valueAt } from './dotted-paths'
import { didYouMean } from './nearest'
import { isSecretReference } from './secrets'

export const MAX_STEPS = 1000

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`

/** `{{name}}`, `{{name.part}}` or `{{name:format}}`. Its groups are the dotted name and the format. */
export const PLACEHOLDER = new RegExp(String.raw`\{\{\s*(${NAME}(?:\.[\p{L}\p{N}_-]+)*)\s*(?::([^{}]+))?\}\}`, 'gu')

const AFTER_BRACES = `(?=!*${PLACEHOLDER.source.slice(String.raw`\{\{`.length)})`
const OPENING = new RegExp(String.raw`\{\{${AFTER_BRACES}`, 'gu')
const ESCAPED_OPENING = new RegExp(String.raw`\{\{!${AFTER_BRACES}`, 'gu')

/** Writes a text so that a step takes it as it is: `{{!name}}` stands for the text `{{name}}`. */
export const escapeBraces = (text: string): string => text.replaceAll(OPENING, '{{!')
export const unescapeBraces = (text: string): string => text.replaceAll(ESCAPED_OPENING, '{{')

export const DATE_NAMES = ['today', 'yesterday', 'lastSuccess'] as const

/** A placeholder that stands alone keeps the type of its value. */
export const isLonePlaceholder = (value: unknown): boolean =>
  typeof value === 'string' && value.match(PLACEHOLDER)?.[0] === value

export const keptName = z
  .string()
  .regex(new RegExp(`^${NAME}$`, 'u'), 'expected a name of letters, digits, _ and -')
  .refine((name) => !['secret', '__proto__', ...DATE_NAMES].includes(name), 'that name is taken')

/** A command with its named arguments. `as` keeps the result under a name. */
export const step = z.looseObject({ action: z.string(), as: keptName.optional() }).check(({ value, issues }) => {
  const { action, as: _, ...args } = value
  if (!isCommandName(action) || !helperNames.includes(action)) {
    const message = `there is no step named ${action}.${didYouMean(action, helperNames)}`
    return void issues.push({ code: 'custom', path: ['action'], message, input: action })
  }
  for (const { path, message } of specOf(action).args.safeParse(args).error?.issues ?? []) {
    // What is filled in later is checked then.
    const isFilledLater = path.some((_key, depth) => {
      const given = valueAt(args, path.slice(0, depth + 1).join('.'))
      return isLonePlaceholder(given) || isSecretReference(given)
    })
    if (!isFilledLater) issues.push({ code: 'custom', path, message, input: args })
  }
})
export type Step = z.infer<typeof step>

export const steps = z.array(step).max(MAX_STEPS)
