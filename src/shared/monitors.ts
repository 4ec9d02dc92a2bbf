/** What a monitor watches, and when it alerts. */
import { z } from 'zod'
import { notify } from './alerts'
import { address, selector } from './commands/define'
import { fieldMappings } from './commands/read'
import { pagination } from './pagination'
import { patternOf } from './patterns'
import { timingShape } from './schedules'

export const MAX_MONITORS = 2000
const MAX_IGNORED = 100
const MIN_KEEP_ALIVE_SECONDS = 1
const MAX_KEEP_ALIVE_SECONDS = 30 * 86_400

const column = z.string().min(1)
const words = z.string().trim().min(1).max(10_000)
const ofColumn = { field: column.optional().describe('The column of a list.') }

const textTest = z.strictObject({ type: z.enum(['contains', 'missing', 'equals']), text: words, ...ofColumn })
const numberTest = z.strictObject({ type: z.enum(['below', 'above']), value: z.number(), ...ofColumn })

/** Something that holds, or doesn't, of a text or a cell. */
export const test = z.discriminatedUnion('type', [textTest, numberTest])
export type Test = z.infer<typeof test>

export const condition = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('changed'), ...ofColumn }),
  textTest,
  numberTest,
  z.strictObject({ type: z.literal('visual'), percent: z.number().min(0).max(100).default(1) }),
  z.strictObject({ type: z.literal('js'), source: z.string().trim().min(1).max(100_000) }),
])
export type Condition = z.infer<typeof condition>

const watchedList = z.strictObject({
  itemSelector: selector,
  fieldMappings,
  key: z.union([column, z.array(column).min(1)]).describe('The column or columns that tell rows apart.'),
  where: z
    .union([z.array(test).max(MAX_IGNORED), test, z.record(column, z.string())])
    .optional()
    .describe('Only rows that pass these tests count. { column: text } is short for equals.'),
  pagination: pagination.optional(),
})
export type WatchedList = z.infer<typeof watchedList>

export const keyColumns = ({ key }: Pick<WatchedList, 'key'>): string[] => [key].flat()

export function filtersOf({ where = [] }: Pick<WatchedList, 'where'>): Test[] {
  const tests = z.array(test).safeParse([where].flat())
  return tests.data ?? Object.entries(where).map(([field, text]) => ({ type: 'equals', field, text: String(text) }))
}

function isPattern(source: string): boolean {
  try {
    return Boolean(patternOf(source))
  } catch {
    return false
  }
}

const pattern = z.string().min(1).max(1000).refine(isPattern, 'expected a regular expression, with \\ before ( [ * + ?')

/** What is read on each check. Steps are checked against the catalogue when a monitor is saved. */
export const watchShape = {
  url: address,
  steps: z
    .array(z.looseObject({ action: z.string() }))
    .optional()
    .describe('What to do on the page first.'),
  selector: selector.optional().describe('The part to watch. At a JSON address, a dotted path.'),
  checkCondition: condition.optional().describe('When to alert. On any change, unless given.'),
  ignore: z.array(selector).max(MAX_IGNORED).optional().describe("Selectors of parts that don't count."),
  ignoreText: z.array(pattern).max(MAX_IGNORED).optional().describe("Regular expressions for text that doesn't count."),
  list: watchedList.optional().describe('Watch rows by key, in any order, over all pages.'),
  locale: z
    .string()
    .regex(/^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i, 'expected a language such as de or pt-BR')
    .optional()
    .describe("The language that numbers are written in. The page's, unless given."),
}
export type Watch = z.infer<z.ZodObject<typeof watchShape>>

export const monitorShape = {
  ...watchShape,
  name: z.string().trim().min(1).max(200).optional(),
  ...timingShape,
  notify: notify.optional(),
  login: z
    .strictObject({ template: z.string().default('auto_login_action'), input: z.record(z.string(), z.unknown()) })
    .optional()
    .describe('A task that signs in with secrets. It is tried once when the login has lapsed.'),
  keepAlive: z
    .strictObject({
      interval: z.number().min(MIN_KEEP_ALIVE_SECONDS).max(MAX_KEEP_ALIVE_SECONDS),
      url: address.optional(),
    })
    .optional()
    .describe('A light visit between checks, for a site that signs out when idle.'),
}
export const monitorInput = z.strictObject(monitorShape)
export type MonitorInput = z.infer<typeof monitorInput>

export const conditionOf = ({ checkCondition }: Watch): Condition => checkCondition ?? { type: 'changed' }
