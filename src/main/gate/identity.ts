import type { Permission, RiskyStep, SavedKind, SpaceLevel, Who } from '../../shared/gate'
import type { CallerKind } from '../../shared/spaces'
import type { NamedPaths } from './named-paths'

/** What a Hand, or saved work, is kept within. Each one of a caller's applies, so another only narrows. */
export interface Confines {
  kind: SavedKind | 'hand'
  name: string
  /** What its grants are kept under. */
  id: string
  spaceId: string
  /** What it may do in its Space, whoever comes to own that. Beyond it, it needs its starter's rights. */
  settled?: SpaceLevel
  /** All of them unless given. */
  permissions?: readonly Permission[]
  /** Whether it may change what the app keeps, such as monitors. */
  manages: boolean
  /** Its own folders. Relative paths start in the first. */
  folders: readonly string[]
  paths: NamedPaths
  risky: readonly RiskyStep[]
}

export interface Identity {
  /** Who started the work, or saved it. */
  caller: CallerKind
  /** What an MCP client calls itself. */
  clientName?: string
  /** Outermost first. */
  confines?: readonly Confines[]
}

export const starterOf = ({ caller, clientName }: Identity): Identity => ({ caller, clientName })

export const starterId = ({ caller, clientName }: Identity): string =>
  clientName ? `${caller}:${encodeURIComponent(clientName)}` : caller

export const idOf = (identity: Identity): string =>
  [starterId(identity), ...(identity.confines ?? []).map(({ id }) => id)].join('/')

export const whoOf = ({ caller, clientName, confines = [] }: Identity): Who => ({
  kind: caller,
  name: clientName,
  through: confines.map(({ kind, name }) => ({ kind, name })),
})

/** The person's own doing in the window, as against a task that they started. */
export const isPerson = ({ caller, confines }: Identity): boolean => caller === 'person' && !confines

/** The schedule, monitor or webhook that the work comes from. */
export const savedWorkOf = ({ confines }: Identity): Confines | undefined =>
  confines?.find(({ kind }) => kind !== 'hand')
