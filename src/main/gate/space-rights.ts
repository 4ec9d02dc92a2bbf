import { HandError } from '../../shared/errors'
import type { SpaceLevel } from '../../shared/gate'
import type { CallerKind } from '../../shared/spaces'
import type { Space } from '../browser/space'
import type { Confines, Identity } from './identity'

const RANKS: Record<CallerKind, number> = { agent: 0, terminal: 1, person: 2 }

export const isFreeTo = (caller: CallerKind, owner: CallerKind): boolean => RANKS[caller] >= RANKS[owner]

export const describeConfines = ({ kind, name }: Confines): string => `The ${kind === 'hand' ? 'Hand' : kind} "${name}"`

/** What keeps a Hand or saved work out of a Space, whatever anyone approves. */
export const barrierTo = ({ confines }: Identity, spaceId: string | undefined): Confines | undefined =>
  confines?.find((each) => each.spaceId !== spaceId)

export function checkConfinedTo(identity: Identity, space: Space | undefined): void {
  const barrier = barrierTo(identity, space?.id)
  if (!barrier) return
  throw new HandError('permission_denied', `${describeConfines(barrier)} works only in the Space that it began in.`, {
    remedy: 'Start it in the Space that it should work in, with --space.',
  })
}

/** Whether a caller needs no grant. */
export const hasByRight = ({ caller, confines }: Identity, space: Space, level: SpaceLevel): boolean =>
  isFreeTo(caller, space.owner) || (confines?.some(({ settled }) => settled === 'full' || settled === level) ?? false)
