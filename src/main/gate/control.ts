import { Emitter } from '../../shared/emitter'
import { HandError } from '../../shared/errors'
import type { Happening, Takeover } from '../../shared/gate'
import type { Flags } from '../../shared/protocol'
import type { CallerKind } from '../../shared/spaces'
import type { Space } from '../browser/space'
import type { Spaces } from '../browser/spaces'
import type { ActivityLog } from './activity-log'
import type { Grants } from './grants'
import { type Identity, whoOf } from './identity'
import { isFreeTo } from './space-rights'
import { type Asker, waitForPerson } from './waiting'

const PERSON: Identity = { caller: 'person' }

interface Hold {
  takeover: Takeover
  ownerBefore: CallerKind
  /** False while the person has been called and has not come. */
  attended: boolean
  waiters: Set<(refusal?: HandError) => void>
  declineHandOff?(refusal: HandError): void
}

export interface ControlParts {
  flags: Flags
  spaces: Spaces
  grants: Grants
  activity: ActivityLog
}

export const userInControl = ({ name }: Space): HandError =>
  new HandError('user_in_control', `The person has taken over Space "${name}".`, {
    remedy: 'Wait with waitForControl(), then take a snapshot: the page may have changed.',
  })

/** Which Spaces the person has in their own hands. */
export class Control {
  readonly events = new Emitter<{ changed: []; taken: [space: Space]; handOff: [takeover: Takeover] }>()
  readonly #holds = new Map<Space, Hold>()

  constructor(private readonly parts: ControlParts) {
    parts.spaces.events.on('deleted', (space) =>
      this.#release(space, new HandError('cancelled', `Space "${space.name}" was deleted.`)),
    )
  }

  list(): Takeover[] {
    return [...this.#holds.keys()].flatMap((space) => this.of(space) ?? [])
  }

  of(space: Space): Takeover | undefined {
    const hold = this.#holds.get(space)
    return hold && { ...hold.takeover, space: { id: space.id, name: space.name } }
  }

  /** The person has typed or clicked in it. */
  claim(space: Space): void {
    const hold = this.#holds.get(space)
    if (hold) hold.attended = true
    if (space.owner !== 'person') this.parts.spaces.setOwner(space, 'person')
  }

  takeOver(space: Space): void {
    const wasAttended = this.#holds.get(space)?.attended
    this.#hold(space).attended = true
    if (!wasAttended) this.#log(PERSON, space, 'took_over')
    this.events.emit('changed')
  }

  handBack(space: Space): void {
    if (this.#holds.has(space)) this.#log(PERSON, space, 'handed_back')
    this.#release(space)
  }

  /** Answers a hand-off with no. */
  decline(space: Space): void {
    const hold = this.#holds.get(space)
    if (!hold?.declineHandOff) return
    this.#log(PERSON, space, 'declined')
    hold.declineHandOff(
      new HandError('permission_denied', 'The person declined to take over.', { remedy: 'Ask them what they want.' }),
    )
    this.#release(space)
  }

  /** Returns once the person is not in control. A caller that was free in the Space goes on until its job ends. */
  async waitForControl(asker: Asker, space: Space): Promise<void> {
    for (let hold; (hold = this.#holds.get(space));) {
      const { waiters, ownerBefore } = hold
      await waitForPerson(asker, `Waiting for the person to hand back Space "${space.name}".`, (signal) =>
        untilHandedBack(waiters, signal),
      )
      if (asker.job && !asker.confines) this.#restore(asker, space, ownerBefore, asker.job.root)
    }
  }

  async handOff(asker: Asker, space: Space, message: string): Promise<void> {
    if (this.parts.flags.headless) {
      throw new HandError('permission_denied', `The app is headless, so nobody is there to take over: ${message}`, {
        remedy: 'Run `hand stop`, then `hand start` to open the window, and try again.',
      })
    }
    // One hand-off at a time has the person's attention.
    while (this.#holds.get(space)?.takeover.handOff) await this.waitForControl(asker, space)
    asker.signal.throwIfAborted()
    const hold = this.#hold(space)
    const tabId = asker.cursor.nearestTab?.id
    const declined = new AbortController()
    hold.declineHandOff = (refusal) => declined.abort(refusal)
    hold.takeover.handOff = { who: whoOf(asker), message, tabId }
    this.#log(asker, space, 'handed_off')
    try {
      await waitForPerson(asker, `Waiting for the person: ${message}`, (signal) => {
        const handedBack = untilHandedBack(hold.waiters, AbortSignal.any([signal, declined.signal]))
        this.events.emit('changed')
        this.events.emit('handOff', hold.takeover)
        return handedBack
      })
    } catch (error) {
      if (this.#holds.get(space) === hold) this.#withdraw(space, hold)
      throw error
    }
    // Saved work keeps its Space by itself, and its maker gains nothing by it.
    if (!asker.confines?.some(({ kind }) => kind !== 'hand')) this.#restore(asker, space, hold.ownerBefore)
  }

  /** A person who has come keeps the Space until they hand it back. */
  #withdraw(space: Space, hold: Hold): void {
    hold.declineHandOff = hold.takeover.handOff = undefined
    if (hold.attended) this.events.emit('changed')
    else this.#release(space)
  }

  #restore(identity: Identity, space: Space, ownerBefore: CallerKind, job?: Asker['job']): void {
    if (isFreeTo(identity.caller, ownerBefore) && !isFreeTo(identity.caller, space.owner))
      this.parts.grants.add({ identity, space, ask: { kind: 'space', level: 'full' } }, job)
  }

  #hold(space: Space): Hold {
    const known = this.#holds.get(space)
    if (known) return known
    const takeover = { space: { id: space.id, name: space.name }, since: Date.now() }
    const hold: Hold = { takeover, ownerBefore: space.owner, attended: false, waiters: new Set() }
    this.#holds.set(space, hold)
    this.events.emit('taken', space)
    return hold
  }

  #release(space: Space, refusal?: HandError): void {
    const hold = this.#holds.get(space)
    if (!hold) return
    this.#holds.delete(space)
    for (const waiter of hold.waiters) waiter(refusal)
    this.events.emit('changed')
  }

  #log(by: Identity, space: Space, change: Extract<Happening, { kind: 'control' }>['change']): void {
    this.parts.activity.add(by, space, { kind: 'control', change })
  }
}

function untilHandedBack(waiters: Hold['waiters'], signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const leave = (): void => settle(signal.reason)
    const settle = (refusal?: HandError): void => {
      waiters.delete(settle)
      signal.removeEventListener('abort', leave)
      if (refusal) reject(refusal)
      else resolve()
    }
    waiters.add(settle)
    signal.addEventListener('abort', leave)
  })
}
