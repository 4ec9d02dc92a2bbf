import { parse, TomlError } from 'smol-toml'
import { z } from 'zod'
import { seconds } from '../../shared/commands/define'
import { isRecord } from '../../shared/dotted-paths'
import { HandError, toErrorData } from '../../shared/errors'
import { permission } from '../../shared/gate'
import type { Manifest } from '../../shared/hands'
import { didYouMean } from '../../shared/nearest'
import type { Parameter } from '../../shared/template-parameters'
import { declaredInputs } from './declared-inputs'
import { lineOfKey } from './toml-lines'

const YEAR = 366 * 86_400

/** What text that was copied from a page or a chat brings along. */
const PASTED: [marks: RegExp, hint: string][] = [
  [/[“”‘’＝，\u00a0\u3000]/, ' Type plain ASCII quotes, marks and spaces.'],
  [/^\s*```/, ' Take away the ``` lines.'],
]

const word = z.string().trim().min(1).max(100)

/** A table whose unknown keys are errors, because a misspelt limit must not pass for none. */
export const table = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `there is no such key.${didYouMean(issue.keys[0] ?? '', Object.keys(shape))}`
        : undefined,
  })

/** What a manifest leaves out is the cautious choice. */
const manifestSchema = table({
  hand: table({
    name: word,
    version: word.default('0.0.0'),
    description: z.string().max(2000).default(''),
    type: word.default('automation'),
    tags: z.array(word).max(50).default([]),
    requires_approval: z.boolean().default(true),
    timeout: seconds.positive().default(300),
    max_concurrent: z.int().min(1).max(100).default(1),
    config: z.record(z.string(), z.unknown()).default({}),
    triggers: table({
      manual: z.boolean().default(true),
      schedule: z.boolean().default(false),
      webhook: z.boolean().default(false),
    }).prefault({}),
    permissions: table({
      requires: z.array(permission).default([]),
      roles: z.array(word).min(1, 'give at least one').default(['operator.write']),
    }).prefault({}),
    rate_limit: table({ max_requests: z.int().min(1), window_seconds: z.number().positive().max(YEAR) }).optional(),
    inputs: declaredInputs.optional(),
  }),
})

export interface ManifestFile {
  /** What errors call it. */
  name: string
  text: string
}

export interface ReadManifest {
  manifest: Manifest
  parameters?: Parameter[]
  /** Checks `[hand.config]` against a Hand's own schema. */
  configFor<Config>(schema: z.ZodType<Config>): Config
}

function faultIn({ name }: ManifestFile, line: number, cause: string, field?: string): HandError {
  const remedy = 'Correct that line. The Hand is read again as soon as the file is saved.'
  return new HandError('invalid_input', `${name}, line ${line}: ${cause}`, { line, field, remedy })
}

function parseToml(file: ManifestFile): Record<string, unknown> {
  try {
    return parse(file.text)
  } catch (error) {
    if (!(error instanceof TomlError)) throw faultIn(file, 1, toErrorData(error).message)
    const [cause = ''] = error.message.replace(/^Invalid TOML document: /, '').split('\n')
    const line = file.text.split('\n')[error.line - 1] ?? ''
    const hint = PASTED.find(([marks]) => marks.test(line))?.[1] ?? ''
    throw faultIn(file, error.line, `${cause.replace(/\.$/, '')}.${hint}`)
  }
}

/** Tables are merged, and all else is replaced. */
function overlay(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes
  const changed = Object.entries(changes).map(([key, value]) => [key, overlay(base[key], value)])
  return { ...base, ...Object.fromEntries(changed) }
}

function checked<Value>(schema: z.ZodType<Value>, data: unknown, file: ManifestFile, under: string[] = []): Value {
  const parsed = schema.safeParse(data)
  if (parsed.success) return parsed.data
  // A misspelt key also leaves the right one missing, and is the better clue.
  const { issues } = parsed.error
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  const unknownKey = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
  const path = [...under, ...(issue?.path ?? []).map(String), ...unknownKey]
  const message = issue?.message.replace(/^Invalid (?:input|option): /, '') ?? ''
  const cause = message.endsWith('received undefined') ? 'it is required' : message
  throw faultIn(file, lineOfKey(file.text, path), `${path.join('.')}: ${cause}`, path.join('.'))
}

/** Reads the manifest of the Hand `name`, with the keys of `changes` in place of its own. An error names the line. */
export function readManifest(name: string, file: ManifestFile, changes?: ManifestFile): ReadManifest {
  const blamed = changes ?? file
  const { hand } = checked(manifestSchema, overlay(parseToml(file), changes ? parseToml(changes) : {}), blamed)
  if (hand.name.normalize().toLowerCase() !== name.toLowerCase()) {
    const cause = `hand.name: it must be "${name}", as the file is named.`
    throw faultIn(blamed, lineOfKey(blamed.text, ['hand', 'name']), cause, 'hand.name')
  }
  if (changes && hand.inputs) {
    throw faultIn(changes, lineOfKey(changes.text, ['hand', 'inputs']), "hand.inputs: a built-in Hand's are fixed.")
  }
  const { version, description, type, tags, timeout, config, triggers, permissions, rate_limit: rate } = hand
  return {
    manifest: {
      name,
      version,
      description,
      type,
      tags: [...new Set(tags)],
      requiresApproval: hand.requires_approval,
      timeout,
      maxConcurrent: hand.max_concurrent,
      config,
      triggers,
      ...permissions,
      rateLimit: rate && { maxRequests: rate.max_requests, windowSeconds: rate.window_seconds },
    },
    parameters: hand.inputs,
    configFor: (schema) => checked(schema, config, blamed, ['hand', 'config']),
  }
}
