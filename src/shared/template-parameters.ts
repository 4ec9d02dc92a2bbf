import { z } from 'zod'
import { parseAddress } from './address'
import { address, filePath, seconds, plainTarget, selector } from './commands/define'
import { fieldMappings } from './commands/read'
import { messageOf } from './errors'
import { secretName, secretReference } from './secrets'
import { steps } from './steps'

const MAX_URLS = 10_000
const MAX_ROWS = 1000

/** Text for people, in English and Simplified Chinese. */
export interface Wording {
  en: string
  zh: string
}

const expecting =
  (expected: string) =>
  ({ input }: { input?: unknown }): string =>
    input === undefined ? 'it is required' : `expected ${expected}`

const orSecret = <Schema extends z.ZodType>(schema: Schema, expected: string) =>
  z.union([schema, secretReference], { error: expecting(expected) })

const webAddress = address.check(({ value, issues }) => {
  try {
    parseAddress(value)
  } catch (error) {
    issues.push({ code: 'custom', message: messageOf(error), input: value, continue: true })
  }
})

// A user name or a PIN that is all digits often arrives as a number.
const text = z.union([z.string(), z.number().transform(String)], { error: expecting('text') })

const fieldValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])
export type FieldValue = z.infer<typeof fieldValue>

const rows = <Row extends z.ZodType>(row: Row, most = MAX_ROWS) => z.array(row).min(1, 'give at least one').max(most)

/** What each type of parameter takes. */
const VALUES = {
  text,
  textarea: text,
  /** What is typed into a page, and so may be a saved secret. */
  typed: orSecret(text, 'text'),
  /** The same, and hidden. */
  secret: orSecret(text, 'text'),
  secretName: orSecret(
    secretName.transform((secret) => ({ secret })),
    "a secret's name",
  ),
  url: orSecret(webAddress, 'a web address'),
  number: z.number(),
  seconds,
  boolean: z.boolean(),
  select: z.string(),
  json: z.json(),
  /** One to write in. */
  folder: filePath,
  /** One to read. */
  file: filePath,
  /** A file to write. */
  output: filePath,
  selector,
  selectors: rows(selector),
  // One bad address among many fails only its own page.
  urls: rows(orSecret(address, 'a web address'), MAX_URLS),
  /** Rows of `{ target, value }`. */
  fields: rows(
    z.strictObject({ target: plainTarget, value: orSecret(fieldValue, 'text, a number, true, false or a list') }),
  ),
  /** `{ column: 'css@attribute' }`. */
  mappings: fieldMappings,
  steps,
}

export type ParameterType = keyof typeof VALUES

/** One input of a template. Its form field and its check are both made from this. */
export interface Parameter {
  /** Where it goes in the input, as a dotted path. */
  name: string
  type: ParameterType
  label: Wording
  help: Wording
  required: boolean
  default?: unknown
  /** The choices of a `select`. */
  options?: readonly { value: string; label: Wording }[]
  /** Its selector is meant to match many elements. */
  many?: boolean
  /** Its selector is clicked, so it is approved with a saved task as a step is. */
  isClicked?: boolean
  /** The parameter that picks the items inside which its selectors look. */
  within?: string
}

/** One of a `select`'s options. */
export const choice = (value: string, en: string, zh: string) => ({ value, label: { en, zh } })

function valueSchema({ type, options, required, default: fallback }: Parameter): z.ZodType {
  const schema: z.ZodType = options ? z.enum(options.map(({ value }) => value)) : VALUES[type]
  if (fallback !== undefined) return schema.prefault(fallback)
  if (required) return schema.refine((value) => value !== '', 'it is required')
  return (type === 'selectors' ? z.array(selector).max(MAX_ROWS) : schema).optional()
}

/** The check of a whole input. */
export function inputSchema(parameters: readonly Parameter[]): z.ZodObject<Record<string, z.ZodType>> {
  const groups = Map.groupBy(parameters, ({ name }) => name.replace(/\..*/, ''))
  const shape = Array.from(groups, ([key, group]): [string, z.ZodType] => {
    const whole = group.find(({ name }) => name === key)
    if (whole) return [key, valueSchema(whole)]
    const parts = group.map((part) => ({ ...part, name: part.name.slice(key.length + 1) }))
    return [key, inputSchema(parts).prefault({})]
  })
  return z.strictObject(Object.fromEntries(shape))
}

/** The names of the inputs, with `?` after those that may be left out. */
export const inputNames = (parameters: readonly Parameter[]): string[] =>
  parameters.map(({ name, required }) => (required ? name : `${name}?`))

/** An address that is a secret is filled in before the run. Any other stays a name until a page takes it. */
type Values = Omit<{ [Type in ParameterType]: z.output<(typeof VALUES)[Type]> }, 'url' | 'urls'> & {
  url: string
  urls: string[]
}

type ValueOf<Given extends Parameter> =
  | Values[Given['type']]
  | (Given extends { required: true } | { default: unknown } ? never : undefined)

/** The checked input of these parameters. */
export type InputFor<Given extends Parameter, Prefix extends string = ''> = {
  [
    One in Given as One['name'] extends `${Prefix}${infer Rest}`
      ? Rest extends `${infer Head}.${string}`
        ? Head
        : Rest
      : never
  ]: One['name'] extends `${Prefix}${infer Head}.${string}` ? InputFor<Given, `${Prefix}${Head}.`> : ValueOf<One>
}
