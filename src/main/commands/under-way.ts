import type { CommandSpec } from '../../shared/commands/define'
import { HandError } from '../../shared/errors'
import type { SpaceLevel } from '../../shared/gate'
import type { Space } from '../browser/space'
import type { Call } from './call'
import { userInControl } from '../gate/control'
import type { Gate } from '../gate/gate'
import { isPerson } from '../gate/identity'
import type { Needs } from '../gate/needs'

interface Command {
  call: Call
  spec: CommandSpec
  level: SpaceLevel
  space: Space | undefined
}

const spaceOf = ({ space, call }: Command): Space | undefined => space ?? call.cursor.existingSpace

/** The commands that are at work in Spaces. It stops them when the person takes over, or takes a grant back. */
export class UnderWay {
  readonly #commands = new Set<Command>()

  constructor(private readonly gate: Gate) {
    gate.control.events.on('taken', (space) => this.#interrupt(space))
    gate.grants.events.on('revoked', () => this.#stopThoseWithoutRights())
  }

  async watch(call: Call, spec: CommandSpec, { level }: Needs, space: Space | undefined, work: () => unknown) {
    if (!level || isPerson(call)) return work()
    const command = { call: { ...call }, spec, level, space }
    this.#commands.add(command)
    try {
      for (;;) {
        try {
          return await work()
        } catch (error) {
          await this.#pauseOrThrow(command, error)
        }
      }
    } finally {
      this.#commands.delete(command)
    }
  }

  /** A Hand's command that has done nothing yet is done afresh once the person hands back. */
  async #pauseOrThrow(command: Command, error: unknown): Promise<void> {
    const { call } = command
    const space = spaceOf(command)
    if (!space || !(error instanceof HandError) || error.code !== 'user_in_control') throw error
    if (call.deadline.acted) {
      throw new HandError(error.code, `${error.message} Some or all of the input had already reached the page.`, {
        remedy: error.remedy,
      })
    }
    if (!call.confines) throw error
    call.deadline.veto = undefined
    await this.gate.control.waitForControl(call, space)
    await this.gate.admitSpace(call, space, command.level)
  }

  #interrupt(space: Space): void {
    for (const command of this.#commands) {
      const { call, spec } = command
      if (spaceOf(command) !== space || spec.duringTakeOver) continue
      // What a Hand could not do a second time, it finishes.
      const isRepeatable = (): boolean =>
        !call.deadline.acted && (spec.group === 'Act' || spec.effects.join() === 'reads')
      call.deadline.veto = () => (!call.confines || isRepeatable() ? userInControl(space) : undefined)
    }
  }

  #stopThoseWithoutRights(): void {
    for (const command of this.#commands) {
      const space = spaceOf(command)
      if (!space || this.gate.hasRight(command.call, space, command.level)) continue
      command.call.deadline.abort(
        new HandError('permission_denied', `The person took back the grant for Space "${space.name}".`),
      )
    }
  }
}
