import { z } from 'zod'
import { isRecord } from '../dotted-paths'
import { HandError, messageOf } from '../errors'
import { checkNesting } from '../json'
import { didYouMean } from '../nearest'
import type { Methods } from '../protocol'
import { validate } from '../validate'
import { type CommandName, commandNames, specOf } from './catalogue'

/** The words of `hand` that are not commands of the catalogue. */
const OWN_WORDS = 'run start stop restart status doctor update backup restore mcp skill completion help'.split(' ')
const SWITCH_WORDS = new Map(Object.entries({ true: true, on: true, yes: true, false: false, off: false, no: false }))
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/

export const kebabCase = (name: string): string => name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)

export function verbOf(name: CommandName): string | undefined {
  const { verb = kebabCase(name) } = specOf(name)
  return verb || undefined
}

export const verbs: ReadonlyMap<string, CommandName> = new Map(
  commandNames.flatMap((name) => {
    const verb = verbOf(name)
    return verb ? [[verb, name] as const] : []
  }),
)

const accepts = (schema: z.core.$ZodType, value: unknown): boolean => z.safeParse(schema, value).success

/** Whether an argument is given as a bare `--option`. */
export const isSwitch = (schema: z.core.$ZodType): boolean => accepts(schema, true) && !accepts(schema, '')

/** A word as the value that its argument takes. Text stays text wherever text will do, so that 007 keeps its zeros. */
function valueOf(word: string, schema: z.core.$ZodType, key: string): unknown {
  let parsed: unknown
  let fault: unknown
  try {
    parsed = JSON.parse(word)
  } catch (error) {
    fault = error
  }
  const takesAnything = accepts(schema, null)
  if (!fault && (takesAnything || typeof parsed === 'object') && accepts(schema, parsed)) return parsed
  if (accepts(schema, word)) return word
  if (isSwitch(schema)) return SWITCH_WORDS.get(word.toLowerCase()) ?? word
  if (NUMBER.test(word)) return Number(word)
  if (accepts(schema, word.split(','))) return word.split(',')
  if (fault && /^\s*[[{]/.test(word)) throw new HandError('invalid_input', `${key} is not JSON: ${messageOf(fault)}`)
  return fault ? word : parsed
}

function findVerb([first = '', second = '']: readonly string[]): { verb: string; name: CommandName } {
  for (const verb of [`${first} ${second}`, first]) {
    const name = verbs.get(verb)
    if (name) return { verb, name }
  }
  const listing = first === 'runs' && /^(?:$|--)/.test(second) && verbs.get('runs list')
  if (listing) return { verb: first, name: listing }
  const remedy = '`hand --help` lists the commands.'
  const family = [...verbs.keys()].filter((verb) => verb.startsWith(`${first} `))
  if (family.length > 0) {
    const choices = family.map((verb) => verb.slice(first.length + 1))
    const message = `${first} is followed by one of: ${choices.join(', ')}.${didYouMean(second, choices)}`
    throw new HandError('invalid_input', message, { remedy })
  }
  const byHelperName = [...verbs].find(([, name]) => name === first || kebabCase(name) === first)
  const hint = byHelperName ? ` Did you mean ${byHelperName[0]}?` : didYouMean(first, [...verbs.keys(), ...OWN_WORDS])
  throw new HandError('invalid_input', `There is no command named ${first}.${hint}`, { remedy })
}

/** Takes the options out of `words`. Only `--name` is one, so -5 and -draft are plain words, as is all after `--`. */
function readOptions(name: CommandName, words: readonly string[]): { named: Record<string, unknown>; plain: string[] } {
  const { shape } = specOf(name).args
  const keys = new Map(Object.keys(shape).map((key) => [kebabCase(key), key]))
  const named: Record<string, unknown> = {}
  const plain: string[] = []
  const rest = words.toReversed()
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    if (word === '--') return { named, plain: [...plain, ...rest.toReversed()] }
    const [, typed, attached] = /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(word) ?? []
    if (typed === undefined) {
      plain.push(word)
      continue
    }
    const option = kebabCase(typed)
    const key = keys.get(option) ?? keys.get(option.replace(/^no-/, ''))
    const schema = key && shape[key]
    const negated = !keys.has(option)
    if (!key || !schema || (negated && (!isSwitch(schema) || attached !== undefined))) {
      const known = [...keys.keys(), 'space', 'json', 'input'].map((other) => `--${other}`)
      const hint = didYouMean(word, known) || ' Put -- before a text that starts with two dashes.'
      throw new HandError('invalid_input', `There is no option --${typed}.${hint}`)
    }
    if (key in named) throw new HandError('invalid_input', `--${option} is given twice.`)
    const isBare = isSwitch(schema) && attached === undefined && (negated || !SWITCH_WORDS.has(rest.at(-1) ?? ''))
    const value = isBare ? String(!negated) : (attached ?? rest.pop())
    if (value === undefined) throw new HandError('invalid_input', `--${option} needs a value.`)
    named[key] = valueOf(value, schema, key)
  }
  return { named, plain }
}

function readArguments(name: CommandName, words: readonly string[], input: unknown): Record<string, unknown> {
  const { args, positional = [] } = specOf(name)
  const { named, plain } = readOptions(name, words)
  const slots = positional.filter((key) => !(key in named))
  for (const [index, key] of slots.entries()) {
    const [word] = plain
    if (word === undefined) break
    const takesTheRest = index === slots.length - 1 && plain.length > 1 && accepts(args.shape[key], plain)
    named[key] = takesTheRest ? plain.splice(0) : valueOf(plain.shift() ?? word, args.shape[key], key)
  }
  if (plain.length > 0) {
    throw new HandError('invalid_input', `"${plain[0]}" is one word too many. Put quotes round a text with spaces.`)
  }
  if (input === undefined) return named
  const savesTask = 'template' in args.shape || 'cron' in args.shape
  const namesTask = 'template' in named || 'hand' in named
  if ('input' in args.shape && (!savesTask || namesTask)) return { ...named, input }
  if (isRecord(input)) return { ...input, ...named }
  throw new HandError('invalid_input', '--input must be a JSON object of named arguments.')
}

/**
 * Turns `fill @3 Ada --timeout 2` into a command with valid arguments, or throws `invalid_input`. `input` is the
 * command's argument of that name if it has one, and otherwise, or where it holds the task to save, holds named arguments.
 */
export function parseVerb({ words, input }: Methods['parse']['params']): Methods['parse']['result'] {
  const { verb, name } = findVerb(words)
  const { args, group } = specOf(name)
  try {
    const named = readArguments(name, words.slice(verb.split(' ').length), input)
    checkNesting(named, 'The input')
    validate(args, named, verb)
    return { name, input: named, isAction: group === 'Act' }
  } catch (error) {
    throw new HandError('invalid_input', messageOf(error), { remedy: `\`hand help ${verb}\` shows what it takes.` })
  }
}
