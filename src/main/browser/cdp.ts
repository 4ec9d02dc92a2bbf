import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping'
import type { Unsubscribe } from '../../shared/emitter'

export type CdpCommands = ProtocolMapping.Commands
export type CdpEvents = ProtocolMapping.Events

/** One DevTools Protocol session: a page, or a frame that lives in another process. */
export interface CdpSession {
  /** When a command, an answer or an event last passed between its page and anybody, by `performance.now()`. */
  readonly lastTrafficAt: number
  send<Method extends keyof CdpCommands>(
    method: Method,
    ...params: CdpCommands[Method]['paramsType']
  ): Promise<CdpCommands[Method]['returnType']>
  /** For methods that a caller names at run time. */
  sendRaw(method: string, params: object): Promise<unknown>
  on<Name extends keyof CdpEvents>(name: Name, listener: (...event: CdpEvents[Name]) => void): Unsubscribe
  /** The session that `Target.attachedToTarget` announced. */
  child(sessionId: string): CdpSession
}

/** For commands whose answer nobody needs, and whose target may be gone by the time they arrive. */
export function unawaited(...commands: Promise<unknown>[]): void {
  for (const command of commands) command.catch(() => {})
}

/** Resolves once the session's process has answered, and so has told all that it had to tell until now. */
export async function roundTrip(cdp: CdpSession): Promise<void> {
  await cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => {})
}
