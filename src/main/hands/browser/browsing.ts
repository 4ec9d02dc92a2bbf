import { NAVIGATION_TIMEOUT } from '../../../shared/commands/define'
import { mapLeaves } from '../../../shared/dotted-paths'
import { toErrorData } from '../../../shared/errors'
import { isSecretReference } from '../../../shared/secrets'
import type { TaskStep } from '../../../shared/task-steps'
import type { CallContext } from '../../commands/call'
import type { RunControls } from '../../runs/live-run'
import { datesFrom } from '../../runs/steps/dates'
import { Player } from '../../runs/steps/player'
import { RunTabs } from './run-tabs'
import { Visit, type VisitParts } from './visit'

/** What `{{today}}`, `{{yesterday}}` and `{{lastSuccess}}` are reckoned from. */
export interface Calendar {
  /** The system's by default. */
  timezone?: string
  lastSuccess?: number
}

export interface TabOptions {
  navigationSeconds?: number
  /** Leaves the last tab open, for the person to see. */
  keepLast?: boolean
  /** The run that knows the secrets in use. */
  run?: RunControls
  /** Whether that run gets a picture of the last page. */
  picture?: boolean
}

/** Work in tabs of one's own, for Hands and monitors. */
export class Browsing {
  readonly #tabs = new RunTabs()

  constructor(private readonly parts: VisitParts) {}

  /** Does `work`, then closes the tabs that it opened. The context's cursor must be a branch. */
  async inOwnTabs<Result>(
    context: CallContext,
    { navigationSeconds = NAVIGATION_TIMEOUT, keepLast = false, run, picture = true }: TabOptions,
    work: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    // A form that is sent by GET puts its password in an address, and the cache keeps addresses on disk.
    let isCacheTainted = false
    const onRequest = (url: string): void => {
      isCacheTainted ||= url.startsWith('http') && (run?.holdsSecret(url) ?? false)
    }
    const visit = new Visit(this.parts, context, navigationSeconds, onRequest)
    try {
      return await work(visit)
    } finally {
      const { signal } = context
      const isStopped = signal.aborted && toErrorData(signal.reason).code !== 'timeout'
      if (isCacheTainted) await visit.clearCache()
      if (picture && !isStopped) await run?.picture()
      this.#tabs.close(context.cursor, { keepLast: keepLast && !isStopped })
    }
  }

  /** Does `work` in the tab that the caller is in, and closes none. */
  async inCallersTab<Result>(context: CallContext, run: RunControls, work: (visit: Visit) => Promise<Result>) {
    try {
      return await work(new Visit(this.parts, context, NAVIGATION_TIMEOUT, () => {}))
    } finally {
      await run.picture()
    }
  }

  /** Checks all the steps. `values` are the parameters that they can name, and `field` is their place in the input. */
  async player(
    steps: readonly TaskStep[],
    { values = {}, field = 'actions', ...calendar }: Calendar & { values?: Record<string, unknown>; field?: string },
  ): Promise<Player> {
    const date = await datesFrom(new Date(), calendar.lastSuccess, calendar.timezone)
    const aliases = new Map<string, string>()
    mapLeaves(values, isSecretReference, ({ secret }, path) => aliases.set(path, secret))
    return new Player(this.parts, steps, { values, aliases, date }, field)
  }
}
