// Runs one script, in a worker that has nothing but a port to the main process.
import { HandError, REMEDIES, toErrorData } from '../shared/errors'
import { didYouMean } from '../shared/nearest'
import type { FromWorker, ToWorker } from '../shared/sandbox'
import type { OwnHelpers } from '../shared/workspace'
import { Calls } from './calls'
import { compile, failureOf, ownLineIn, placeIn } from './compile'
import { BROKEN_REMEDY, offerOwnHelpers } from './own-helpers'
import { PendingWork, startTimer, stopTimer } from './pending-work'
import { encode, lineOf } from './values'

/** These would let a script end without a word, outlive its run, or talk to the next one. */
const WITHHELD = ['close', 'postMessage', 'Worker', 'BroadcastChannel']
const CONSOLE_LEVELS = {
  log: 'info',
  info: 'info',
  debug: 'info',
  dir: 'info',
  table: 'info',
  trace: 'info',
  warn: 'warn',
  error: 'error',
}
/** What a script said before it failed is still delivered. */
const OUTPUT = ['cliLog', 'console', 'log']
/** How long a script may await with nothing under way, in case it is something that PendingWork doesn't count. */
const STALL_MS = 3000

function argumentsOf(helper: string, values: unknown[]): unknown[] {
  const [first, ...rest] = values
  if (helper === 'cliLog') return [lineOf(values)]
  // Other browser tools take a function, so people give one.
  if (helper === 'js' && typeof first === 'function') return [`(${String(first)})(args)`, ...rest]
  return values
}

/** A helper's error as the script gets it. It is reported at the call, and keeps its own place as properties. */
function raisedAt(site: Error, cause: HandError): HandError {
  const data = toErrorData(cause)
  // js() and the readers of files name a line of their own.
  const inner = data.line && !data.message.includes(`line ${data.line}`) ? ` (line ${data.line} of its input)` : ''
  const place = { line: undefined, column: undefined, ...placeIn(site.stack) }
  return Object.assign(
    HandError.from({ ...data, message: data.message + inner + ownLineIn(site.stack), ...place }),
    cause.place,
  )
}

class Script {
  readonly #calls: Calls
  readonly #work = new PendingWork(() => this.#checkForEnd())
  #returned: { value: unknown } | undefined
  #endTimer: number | undefined
  #helpers: string[] = []
  #own: OwnHelpers | undefined
  #ended = false

  constructor(private readonly send: (message: FromWorker) => void) {
    this.#calls = new Calls(send)
    this.#work.watchGlobals()
    for (const name of WITHHELD) Reflect.deleteProperty(globalThis, name)
    for (const [method, level] of Object.entries(CONSOLE_LEVELS)) {
      Reflect.set(console, method, (...values: unknown[]) => void this.#call('console', () => [level, lineOf(values)]))
    }
  }

  receive(message: ToWorker): void {
    if (message.type === 'answer') this.#calls.settle(message)
    else this.#run(message).catch((error: unknown) => this.#fail(error))
  }

  async #run({ source, input, config, helpers, own }: Extract<ToWorker, { type: 'run' }>): Promise<void> {
    const body = compile(source)
    this.#helpers = [...helpers, ...own.names]
    this.#own = own
    for (const name of helpers) {
      const helper = (...values: unknown[]) => this.#call(name, () => argumentsOf(name, values))
      Reflect.set(globalThis, name, helper)
    }
    Reflect.set(globalThis, 'input', input)
    if (config) Reflect.set(globalThis, 'config', config)
    offerOwnHelpers(own, helpers)
    const failOn = <Name extends 'error' | 'unhandledrejection'>(
      name: Name,
      thrownIn: (event: WindowEventMap[Name]) => unknown,
    ): void =>
      addEventListener(name, (event) => {
        event.preventDefault()
        void this.#fail(thrownIn(event))
      })
    failOn('error', (event) => event.error)
    failOn('unhandledrejection', (event) => event.reason)
    const running = body()
    this.#checkForEnd()
    this.#returned = { value: await running }
    this.#checkForEnd()
  }

  #call(name: string, values: () => unknown[]): Promise<unknown> {
    // A script that has failed does nothing more, though its timers may still fire.
    if (this.#ended) return new Promise(() => {})
    const site = new Error()
    const locate = (cause: unknown): never => {
      throw cause instanceof HandError ? raisedAt(site, cause) : cause
    }
    try {
      const encoded = values().map((value, index) => encode(value, `Argument ${index + 1} of ${name}`))
      return this.#work.track(this.#calls.make(name, encoded).catch(locate))
    } catch (error) {
      // Thrown rather than rejected, so that a loop that never awaits stops too.
      return locate(error)
    }
  }

  #checkForEnd(): void {
    stopTimer(this.#endTimer)
    if (!this.#work.isIdle || this.#ended) return
    // An unhandled rejection is reported in a later task than the one that caused it, so let two go by.
    const later = (): void => void (this.#endTimer = startTimer(() => this.#endIfIdle()))
    this.#endTimer = startTimer(later, this.#returned ? 0 : STALL_MS)
  }

  #endIfIdle(): void {
    if (!this.#work.isIdle || this.#ended) return
    if (!this.#returned) {
      throw new HandError('script_error', 'The script awaits a promise that nothing is left to settle.', {
        remedy: 'Check that each new Promise calls resolve or reject.',
      })
    }
    this.send({ type: 'returned', value: encode(this.#returned.value, 'What the script returned') })
    this.#ended = true
  }

  async #fail(thrown: unknown): Promise<void> {
    if (this.#ended) return
    this.#ended = true
    const error = failureOf(thrown)
    const [, unknown] = /^ReferenceError: (\w+) is not defined$/.exec(error.message) ?? []
    if (unknown && error.remedy === REMEDIES.script_error) error.remedy += didYouMean(unknown, this.#helpers)
    // A file that can't be parsed may declare more than it seems to.
    if (unknown && this.#own?.fault)
      error.remedy += ` If it is a workspace helper: ${this.#own.fault.message} ${BROKEN_REMEDY}`
    await this.#calls.finishOnly(OUTPUT)
    this.send({ type: 'failed', error })
  }
}

function attach({ ports: [port] }: MessageEvent): void {
  if (!port) return
  const script = new Script(port.postMessage.bind(port))
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => script.receive(data)
}

addEventListener('message', attach, { once: true })
