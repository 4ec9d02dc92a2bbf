import type { CommandName } from '../../shared/commands/catalogue'
import { Deadline } from '../../shared/deadline'
import type { Space } from '../browser/space'
import type { Tab } from '../browser/tab'
import type { Identity } from './identity'
import type { Job } from './job'

/** What the gate sees of a caller, in a command or between two. */
export interface Asker extends Identity {
  /** What relative paths are relative to. */
  cwd: string
  readonly cursor: {
    readonly space: Space
    readonly spaceName: string
    readonly existingSpace: Space | undefined
    readonly nearestTab: Tab | undefined
  }
  /** Aborts when the caller leaves or its run is stopped. */
  signal: AbortSignal
  deadline?: Deadline
  /** Without one, each command is a job by itself. */
  job?: Job
  /** Tells the caller why it has to wait for a person. */
  onWait?: (why: string) => void
  /** The command that this is part of, with what was allowed for it alone. */
  command?: { name: CommandName; args: Record<string, unknown>; allowed?: Set<string> }
  /** The Spaces and files that were allowed once, which is until the outermost command ends. */
  allowedOnce?: Set<string>
}

/** Waits for a person, with the caller told why and its time standing still. `person` must end when `signal` aborts. */
export async function waitForPerson<Value>(
  { job, deadline, signal, onWait }: Asker,
  why: string,
  person: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  using wait = new Deadline(Infinity, deadline ? AbortSignal.any([signal, deadline.signal]) : signal)
  wait.check()
  onWait?.(why)
  return await (job ? job.waitFor(why, () => person(wait.signal)) : person(wait.signal))
}
