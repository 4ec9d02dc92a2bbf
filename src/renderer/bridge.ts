import type { CommandName, InputOf, ResultOf } from '../shared/commands/catalogue'
import { HandError } from '../shared/errors'
import type { Answer, Bridge, RequestInput, RequestName } from '../shared/ipc'

declare global {
  interface Window {
    hand: Bridge
  }
}

export const { on } = window.hand

/** Asks the main process. It rejects with a HandError. */
export async function request<Name extends RequestName>(name: Name, input: RequestInput<Name>): Promise<Answer<Name>> {
  const reply = await window.hand.request(name, input)
  if ('error' in reply) throw HandError.from(reply.error)
  return reply.value
}

/** Calls a command as the person, in that Space. It rejects with a HandError. */
export const call = <Name extends CommandName>(name: Name, input: InputOf<Name>, spaceId?: string) =>
  request('command', { name, input, spaceId }) as Promise<ResultOf<Name>>
