import { NAVIGATION_TIMEOUT } from '../../../shared/commands/define'
import type { Tab } from '../../browser/tab'
import type { CallContext } from '../../commands/call'
import { RunTabs } from '../../hands/browser/run-tabs'
import { Visit, type VisitParts } from '../../hands/browser/visit'

const LINGER_MS = 300
/** A tab has its own copy of the session storage, which must not fall far behind the Space's. */
const MAX_AGE_MS = 20_000

interface Spare {
  tab: Tab
  visit: Visit
  openedAt: number
  leaving: NodeJS.Timeout
}

const isFree = (tab: Tab): boolean => tab.temporary && !tab.holder && !tab.shown && !tab.closed

/** The tabs of checks. Opening one costs more than most checks do, so one that follows at once takes over the last. */
export class CheckTabs {
  readonly #spares = new Set<Spare>()
  readonly #closer = new RunTabs()

  constructor(private readonly parts: VisitParts) {}

  /** `isReusable` says that the work only loads and reads. */
  async use<Result>(given: CallContext, isReusable: boolean, work: (visit: Visit) => Promise<Result>): Promise<Result> {
    const cursor = given.cursor.branch()
    const context = { ...given, cursor }
    const spare = isReusable ? this.#take(context) : undefined
    if (!spare) cursor.newTab().quiet = true
    const visit = spare?.visit.with(context) ?? new Visit(this.parts, context, NAVIGATION_TIMEOUT, () => {})
    const { openedAt = performance.now() } = spare ?? {}
    let isClean = false
    try {
      const result = await work(visit)
      isClean = isReusable && cursor.openedTabs.length === 1 && performance.now() - openedAt < MAX_AGE_MS
      return result
    } finally {
      const tab = cursor.heldTab
      if (isClean && tab) {
        cursor.release()
        this.#keep(tab, visit, openedAt)
      } else this.#closer.close(cursor, { keepLast: false })
    }
  }

  #take({ cursor }: CallContext): Spare | undefined {
    const spare = this.#spares
      .values()
      .find(({ tab }) => tab.space === cursor.space && isFree(tab) && !tab.page?.dialog)
    if (!spare) return undefined
    this.#spares.delete(spare)
    clearTimeout(spare.leaving)
    cursor.adopt(cursor.switchTo(spare.tab))
    return spare
  }

  #keep(tab: Tab, visit: Visit, openedAt: number): void {
    const leave = (): void => {
      this.#spares.delete(spare)
      if (isFree(tab)) tab.close()
    }
    const spare = { tab, visit, openedAt, leaving: setTimeout(leave, LINGER_MS) }
    this.#spares.add(spare)
  }
}
