import { z } from 'zod'
import { lastingTarget } from '../signs'

export type CommandGroup =
  | 'Spaces'
  | 'Tabs'
  | 'Read'
  | 'Act'
  | 'Wait'
  | 'Below the page'
  | 'Keep'
  | 'Inspect'
  | 'Files'
  | 'Output'
  | 'Tasks'
  | 'Monitors'
  | 'Model'

/**
 * What a command may touch. The gate decides by these. The first five are in a Space. `manages` changes what the app
 * keeps, such as monitors. `starts` begins a run, whose commands are gated in turn. One without any changes nothing.
 */
export type Effect =
  | 'reads'
  | 'acts'
  | 'readsCode'
  | 'runsCode'
  | 'credentials'
  | 'manages'
  | 'starts'
  | 'secrets'
  | 'model'

export const DEFAULT_TIMEOUT = 10
export const NAVIGATION_TIMEOUT = 30
const MAX_TIMEOUT = 86_400

export interface CommandSpec<
  Args extends z.ZodObject = z.ZodObject,
  Result extends z.ZodType = z.ZodType,
  Key extends string = string,
> {
  group: CommandGroup
  /** One sentence of help. */
  summary: string
  args: Args
  /** The arguments that a helper or a verb takes in order. The rest are its options. */
  positional?: readonly Key[]
  result: Result
  /** The result as its verb prints it without `--json`, where that is not indented JSON. */
  asText?(result: z.output<Result>): string
  effects: readonly Effect[]
  /** The effects that it has only when an argument is given. */
  effectsOfArgs?: Partial<Record<Key, Effect>>
  /** The argument that names the Space that it works in, where that need not be the current one. `false` is none. */
  space?: Key | false
  /** Keeps it from agents, Hands and saved work. The person may call what the terminal may. */
  only?: 'person' | 'terminal'
  /** It waits for the person itself, and its timeout says for how long. */
  duringTakeOver?: true
  /** The activity log has the command that it passes on. */
  unlogged?: true
  /** The arguments that name files. The dispatcher makes them absolute and asks the gate. */
  paths?: Partial<Record<Key, 'read' | 'write'>>
  /** Its word in the `hand` command, where that is not its name in kebab case. `false` leaves it out. */
  verb?: string | false
  /** `false` keeps it from scripts and steps. */
  helper?: false
  /** The default in seconds, where it is not DEFAULT_TIMEOUT. `Infinity` is none. */
  timeout?: number
}

export const defineCommand = <Args extends z.ZodObject, Result extends z.ZodType>(
  spec: CommandSpec<Args, Result, keyof Args['shape'] & string>,
): CommandSpec<Args, Result> => spec

export const seconds = z.number().min(0).max(MAX_TIMEOUT)

/** A command's arguments. Each takes a timeout, and none takes an argument that it doesn't know. */
export const args = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject({ ...shape, timeout: seconds.optional().describe('Seconds to wait.') })

export const filePath = z.string().min(1).max(4096)
export const address = z.string().trim().min(1)
export const selector = z.string().trim().min(1).max(10_000)

const point = z.tuple([z.number(), z.number()])
const NO_TARGET = { error: 'expected a ref, a selector or [x, y]' }
const TARGET_HELP = 'A ref such as @3, CSS, xpath=…, text=…, label=…, role=…[name="…"], or [x, y].'

export const plainTarget = z.union([selector, point], NO_TARGET).describe(TARGET_HELP)
export type PlainTarget = z.infer<typeof plainTarget>

export const target = z.union([selector, point, lastingTarget], NO_TARGET).describe(TARGET_HELP)
export type Target = z.infer<typeof target>
