// The Node library. scripts/declarations.ts derives its types from the catalogue.
import { resolve } from 'node:path'
import { z } from 'zod'
import { version } from '../../../package.json'
import type { CommandName } from '../../shared/commands/catalogue'
import { namedArguments } from '../../shared/commands/helper-call'
import { isRecord } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import type { Report } from '../../shared/protocol'
import { spaceName } from '../../shared/spaces'
import { validate } from '../../shared/validate'
import { Connection } from '../connection'
import { findHome } from '../home'
import { launch } from '../launch'
import { hasDisplay } from '../runtime.js'
import { methodNames } from './methods'

export { HandError }

const connectOptions = z.strictObject({
  space: spaceName.optional(),
  home: z.string().min(1).optional(),
  headless: z.boolean().optional(),
})

/** The options that stay in this process. */
const localOptions = z.object({
  signal: z.instanceof(AbortSignal).optional(),
  onPrint: z.custom<(line: string) => void>((value) => typeof value === 'function', 'expected a function').optional(),
})

function takeLocalOptions(name: CommandName, values: unknown[]): [unknown[], z.infer<typeof localOptions>] {
  const last = values.at(-1)
  // A text or a row under one of these names is the caller's data.
  if (!isRecord(last) || !(last.signal instanceof AbortSignal || typeof last.onPrint === 'function'))
    return [values, {}]
  const { signal, onPrint, ...others } = last
  return [[...values.slice(0, -1), others], validate(localOptions, { signal, onPrint }, name)]
}

async function call(connection: Connection, name: CommandName, given: unknown[]): Promise<unknown> {
  const [values, { signal, onPrint = console.log }] = takeLocalOptions(name, given)
  const [first, ...rest] = values
  const asData = name === 'js' && typeof first === 'function' ? [`(${String(first)})(args)`, ...rest] : values
  // Thrown from the socket's listener, it would end the program.
  const printFailed = new AbortController()
  const onReport = (report: Report): void => {
    try {
      if (report.type === 'print') onPrint(report.text)
      else if (report.type === 'aside' || report.type === 'waiting') console.error(report.text)
    } catch (error) {
      printFailed.abort(error)
    }
  }
  const options = {
    onReport,
    signal: name === 'runScript' ? AbortSignal.any([printFailed.signal, ...(signal ? [signal] : [])]) : signal,
  }
  try {
    return await connection.request('call', { name, input: namedArguments(name, asData) }, options)
  } catch (error) {
    // Its stack would otherwise lead to the socket, and not to the caller's line.
    if (error instanceof HandError)
      throw Object.assign(
        new HandError(error.code, error.message, { remedy: error.remedy, ...error.place }),
        error.place,
      )
    throw error
  } finally {
    printFailed.signal.throwIfAborted()
  }
}

/** Connects to the app, and starts it if it is not running. */
export async function connect(options: z.input<typeof connectOptions> = {}): Promise<object> {
  const { space = process.env.BROWSER_HAND_SPACE || undefined, ...app } = validate(connectOptions, options, 'connect')
  const home = app.home === undefined ? findHome() : resolve(app.home)
  const flags = { headless: app.headless || !hasDisplay(), approve: 'ask' } as const
  const connection = (await Connection.open(home)) ?? (await launch(home, flags))
  const close = async (): Promise<void> => connection.close()
  await connection
    .request('hello', { version, caller: 'terminal', cwd: process.cwd(), space })
    .catch(async (error: unknown) => {
      await close()
      throw error
    })
  connection.letProcessEndWhenIdle()
  const methods = methodNames.map((name) => [name, (...values: unknown[]) => call(connection, name, values)])
  return { ...Object.fromEntries(methods), close, [Symbol.asyncDispose]: close }
}
