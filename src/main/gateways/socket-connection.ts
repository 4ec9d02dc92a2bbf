import { setMaxListeners } from 'node:events'
import type { Socket } from 'node:net'
import { z } from 'zod'
import { isCommandName, specOf } from '../../shared/commands/catalogue'
import { parseVerb } from '../../shared/commands/verbs'
import { HandError, messageOf, toErrorData } from '../../shared/errors'
import {
  type AppStatus,
  type Hello,
  LineReader,
  MAX_REQUEST_CHARS,
  type Place,
  type Reply,
} from '../../shared/protocol'
import { validate } from '../../shared/validate'
import { versionMismatch } from '../../shared/versions'
import type { Spaces } from '../browser/spaces'
import type { CallContext, Reporter } from '../commands/call'
import { Cursor } from '../commands/cursor'
import type { Dispatcher } from '../commands/dispatcher'
import { Trail } from '../commands/trail'
import type { Gate } from '../gate/gate'
import { Job } from '../gate/job'

const MAX_NAME_CHARS = 60
const MAX_OPEN_REQUESTS = 1000
/** Past this much that a client has not read, it is told no more of progress and logs. The run's record has them. */
const MAX_UNREAD_BYTES = 16 * 2 ** 20
/** Past this much, results are dropped too, or one client could take all the app's memory. */
const MAX_UNREAD_RESULT_BYTES = 128 * 2 ** 20

export interface SocketParts {
  dispatcher: Pick<Dispatcher, 'dispatch'>
  gate: Pick<Gate, 'roles'>
  spaces: Spaces
  status: AppStatus
  show(): void
  stop(): void
}

type Client = Omit<CallContext, 'signal' | 'reporter'>

/** It is shown to the person, so nothing in it may break the line or reverse the text around it. */
const tidyName = (name = ''): string | undefined =>
  name
    .replaceAll(/[\p{C}\s"]+/gu, ' ')
    .trim()
    .slice(0, MAX_NAME_CHARS)
    .toWellFormed() || undefined

const unread = (): HandError =>
  new HandError(
    'rate_limited',
    `It was done, but its result was dropped: this client has left ${MAX_UNREAD_RESULT_BYTES / 2 ** 20} MB unread.`,
    { remedy: 'Read the answers as they come, or ask for less at once.' },
  )

const envelope = z.object({ id: z.int(), method: z.string(), params: z.unknown().optional() })
type Request = z.infer<typeof envelope>

// `person` is not among the callers: only the window speaks for them.
const hello = z.object({
  version: z.string(),
  caller: z.enum(['terminal', 'agent']),
  name: z.string().optional(),
  cwd: z.string(),
  space: z.string().optional(),
})
const verb = z.object({ words: z.array(z.string()), input: z.unknown().optional() })
const invocation = z.object({ name: z.string(), input: z.unknown().default({}), asText: z.boolean().optional() })

/** One client, with a current Space and tab of its own. Its requests run side by side, and end when it leaves. */
export class SocketConnection {
  readonly #lines = new LineReader()
  readonly #job = new Job()
  readonly #calls = new Map<number, AbortController>()
  #client: Client | undefined
  #refusal = new HandError('invalid_input', 'A connection starts with hello.')
  #drained: PromiseWithResolvers<void> | undefined
  #place: Place | undefined
  #ended = false

  constructor(
    private readonly socket: Socket,
    private readonly parts: SocketParts,
  ) {
    socket.setEncoding('utf8')
    socket.on('data', (chunk: string) => this.#read(chunk))
    socket.on('drain', () => this.#makeRoom())
    // `close` follows each error.
    socket.on('error', () => {})
    for (const event of ['end', 'close']) socket.on(event, () => this.end('Its client went away.'))
  }

  /** Cancels its calls, which still answer if the client is there, and takes no more. */
  end(reason: string): void {
    this.#ended = true
    this.#refusal = new HandError('cancelled', reason)
    for (const call of this.#calls.values()) call.abort(this.#refusal)
    this.#client?.cursor.release()
    this.#job[Symbol.dispose]()
    this.#makeRoom()
  }

  #read(chunk: string): void {
    if (this.socket.writableEnded) return
    try {
      if (this.#lines.pendingChars > MAX_REQUEST_CHARS) throw new Error(`it is over ${MAX_REQUEST_CHARS / 2 ** 20} MB`)
      for (const line of this.#lines.read(chunk)) {
        if (line.trim()) void this.#answer(validate(envelope, JSON.parse(line), 'its fields'))
      }
    } catch (cause) {
      const error = new HandError('invalid_input', `A request can't be read: ${messageOf(cause)}`)
      this.#send({ type: 'error', error: toErrorData(error) })
      this.socket.end()
      this.end(error.message)
    }
  }

  async #answer(request: Request): Promise<void> {
    const { id } = request
    try {
      const value = await this.#serve(request)
      if (this.socket.writableLength > MAX_UNREAD_RESULT_BYTES) throw unread()
      this.#send({ id, type: 'result', value })
    } catch (error) {
      this.#send({ id, type: 'error', error: toErrorData(error) })
    }
  }

  #serve({ id, method, params }: Request): unknown {
    if (method === 'status') return this.parts.status
    if (method === 'show') return this.parts.show()
    if (method === 'stop') return this.parts.stop()
    if (method === 'hello') return this.#greet(validate(hello, params, method))
    if (!this.#client || this.#ended) throw this.#refusal
    if (method === 'parse') return parseVerb(validate(verb, params, method))
    if (method === 'call') return this.#call(id, validate(invocation, params, method), this.#client)
    if (method === 'cancel') return this.#calls.get(validate(envelope.pick({ id: true }), params, method).id)?.abort()
    throw new HandError('invalid_input', `There is no method named ${method}.`)
  }

  #greet({ version, caller, name, cwd, space }: Hello): void {
    if (this.#client) throw new HandError('invalid_input', 'A connection says hello once.')
    const running = this.parts.status.version
    if (version !== running) throw (this.#refusal = new HandError('setup_needed', ...versionMismatch(version, running)))
    const cursor = new Cursor(this.parts.spaces, { caller, spaceName: space })
    this.#client = {
      caller,
      clientName: caller === 'agent' ? tidyName(name) : undefined,
      cwd,
      cursor,
      job: this.#job,
      trail: new Trail(cursor),
    }
    this.parts.gate.roles.meet(this.#client)
  }

  async #call(id: number, { name, input, asText }: z.infer<typeof invocation>, client: Client): Promise<unknown> {
    if (this.#calls.has(id)) throw new HandError('invalid_input', `Request ${id} is still under way.`)
    if (this.#calls.size >= MAX_OPEN_REQUESTS) {
      throw new HandError('rate_limited', `A connection has at most ${MAX_OPEN_REQUESTS} requests under way.`)
    }
    const controller = new AbortController()
    const { signal } = controller
    setMaxListeners(0, signal)
    this.#calls.set(id, controller)
    const toText = asText && isCommandName(name) ? specOf(name).asText : undefined
    const onWait = (text: string): void => this.#send({ id, type: 'waiting', text })
    try {
      const result = await this.parts.dispatcher.dispatch(
        { ...client, signal, reporter: this.#reporter(id, toText), onWait },
        name,
        input,
      )
      return toText ? toText(result) : result
    } finally {
      this.#calls.delete(id)
      // A call that outlived its client may have taken a tab again.
      if (this.#ended) client.cursor.release()
      else if (client.caller === 'agent') this.#tellPlace(id, client)
    }
  }

  #tellPlace(id: number, { cursor: { spaceName, heldTab } }: Client): void {
    if (spaceName === this.#place?.space && heldTab?.url === this.#place.url) return
    this.#place = { space: spaceName, url: heldTab?.url }
    this.#send({ id, type: 'place', place: this.#place })
  }

  #reporter(id: number, toText?: (result: unknown) => string): Reporter {
    const mention = (reply: Reply): void => {
      if (this.socket.writableLength < MAX_UNREAD_BYTES) this.#send(reply)
    }
    const write = (type: 'print' | 'aside' | 'words' | 'part', text: string): void | Promise<void> => {
      this.#send({ id, type, text })
      if (this.socket.writableNeedDrain && !this.#ended) return (this.#drained ??= Promise.withResolvers()).promise
    }
    return {
      print: (text) => write('print', text),
      aside: (text) => write('aside', text),
      words: (text) => write('words', text),
      stream: (item) => write('part', toText?.([item]) ?? JSON.stringify(item)),
      progress: (activity, percent) => mention({ id, type: 'progress', activity, percent }),
      log: (entry) => mention({ id, type: 'log', entry }),
      conceal() {},
    }
  }

  #makeRoom(): void {
    this.#drained?.resolve()
    this.#drained = undefined
  }

  #send(reply: Reply): void {
    // As a string it would wait in V8's heap, whose garbage grows with what it holds.
    if (this.socket.writable) this.socket.write(Buffer.from(`${JSON.stringify(reply)}\n`))
  }
}
