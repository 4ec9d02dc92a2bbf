import { EventEmitter } from 'node:events'
import type { Protocol } from 'devtools-protocol'
import type { Unsubscribe } from '../../shared/emitter'
import type { RawSession } from './attachment'
import type { CdpCommands, CdpEvents, CdpSession } from './cdp'

const ANY = Symbol('any event')

const gone = (): Error => new Error('The page or frame is gone.')

export class DebuggerSession implements CdpSession, RawSession {
  readonly events = new EventEmitter().setMaxListeners(0)
  readonly children = new Map<string, DebuggerSession>()
  /** Input commands that the page has not taken yet. */
  inputsUnderWay = 0
  inputsSent = 0
  /** The session that counts its input and notes its traffic: the engine's own on the same page. */
  counter: DebuggerSession = this
  readonly #unanswered = new Set<(error: Error) => void>()
  #trafficAt = 0

  constructor(
    private readonly tree: SessionTree,
    readonly id: string,
  ) {}

  get lastTrafficAt(): number {
    return this.counter.#trafficAt
  }

  noteTraffic(): void {
    this.counter.#trafficAt = performance.now()
  }

  send<Method extends keyof CdpCommands>(
    method: Method,
    ...[params]: CdpCommands[Method]['paramsType']
  ): Promise<CdpCommands[Method]['returnType']> {
    return this.sendRaw(method, params ?? {})
  }

  sendRaw<Result>(method: string, params: object): Promise<Result> {
    const inputs = Number(method.startsWith('Input.'))
    this.counter.inputsUnderWay += inputs
    this.counter.inputsSent += inputs
    this.noteTraffic()
    return new Promise((resolve, reject) => {
      const count = (): void => {
        this.noteTraffic()
        if (this.#unanswered.delete(fail)) this.counter.inputsUnderWay -= inputs
      }
      const fail = (error: Error): void => {
        count()
        reject(error)
      }
      this.#unanswered.add(fail)
      const command = this.tree.send<Result>(method, params, this.id)
      command.then(count, count)
      command.then(resolve, reject)
    })
  }

  on<Name extends keyof CdpEvents>(name: Name, listener: (...event: CdpEvents[Name]) => void): Unsubscribe {
    const untyped = listener as (...event: unknown[]) => void
    this.events.on(name, untyped)
    return () => void this.events.off(name, untyped)
  }

  onAny(listener: (method: string, params: object) => void): void {
    this.events.on(ANY, listener)
  }

  child(sessionId: string): DebuggerSession {
    return this.children.get(sessionId) ?? new DebuggerSession(this.tree, sessionId)
  }

  /** The browser leaves the commands of a detached session unanswered. */
  failUnanswered(error = gone()): void {
    for (const reject of this.#unanswered) reject(error)
  }
}

type Transmit = (method: string, params: object, sessionId: string | undefined) => Promise<unknown>

/** The sessions of one connection to a browser's DevTools, whatever carries it. */
export class SessionTree {
  readonly root = new DebuggerSession(this, '')
  readonly #sessions = new Map([['', this.root]])
  #end: Error | undefined

  constructor(private readonly transmit: Transmit) {}

  async send<Result>(method: string, params: object, sessionId: string): Promise<Result> {
    // While Chromium tells of a detached session, a command to it reads freed memory and ends the app.
    if (!this.#sessions.has(sessionId)) throw this.#end ?? gone()
    return (await this.transmit(method, params, sessionId || undefined)) as Result
  }

  receive(method: string, params: object, sessionId = ''): void {
    const session = this.#sessions.get(sessionId)
    if (!session) return
    session.noteTraffic()
    const { sessionId: childId = '' }: Partial<Protocol.Target.DetachedFromTargetEvent> = params
    if (method === 'Target.attachedToTarget') {
      const child = new DebuggerSession(this, childId)
      if (session !== this.root) child.counter = session.counter
      session.children.set(child.id, child)
      this.#sessions.set(child.id, child)
    }
    session.events.emit(method, params)
    session.events.emit(ANY, method, params)
    if (method === 'Target.detachedFromTarget') this.#drop(session, childId)
  }

  /** Fails all that is under way, and all that follows. */
  end(error: Error): void {
    this.#end = error
    for (const session of this.#sessions.values()) session.failUnanswered(error)
    this.#sessions.clear()
  }

  #drop(parent: DebuggerSession, sessionId: string): void {
    const session = parent.children.get(sessionId)
    if (!session) return
    for (const id of session.children.keys()) this.#drop(session, id)
    parent.children.delete(sessionId)
    this.#sessions.delete(sessionId)
    session.failUnanswered()
  }
}
