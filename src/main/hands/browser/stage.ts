import { catalogue } from '../../../shared/commands/catalogue'
import { DEFAULT_TIMEOUT } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import { pagination } from '../../../shared/pagination'
import { validate } from '../../../shared/validate'
import type { Tab } from '../../browser/tab'
import type { Stage } from '../../runs/steps/playing'
import { scanPages } from './pagination'
import { readWhenComplete } from './scraping'
import type { Visit } from './visit'

const pagedList = catalogue.extractList.args.extend({ pagination })

/** Stops a scan without being its failure. */
const ENOUGH = new HandError('cancelled', 'No more pages are wanted.')

async function leaf(visit: Visit, ...[list, onPage]: Parameters<Stage['leaf']>): Promise<unknown[]> {
  const { pagination: paging, ...items } = validate(pagedList, list, 'forEachPage')
  const glance = () => visit.peek('extractList', items)
  const read = async () => {
    const { askedFor } = (await visit.page()).traffic
    return (await readWhenComplete(visit, async () => [await glance()], { askedFor, mayBeEmpty: true }))[0] ?? []
  }
  const first = await read()
  if (first.length === 0) visit.warn(`Nothing matched ${items.itemSelector}.`)
  if (first.length === 0 || !(await onPage(first, 1))) return first
  const { pages, stopped } = await scanPages({
    visit,
    pagination: paging,
    itemSelector: items.itemSelector,
    first,
    read,
    glance,
    identify: (row) => JSON.stringify(row),
    async onPage(rows, number) {
      if (!(await onPage(rows, number))) throw ENOUGH
    },
  })
  if (stopped?.error && stopped.error !== ENOUGH) throw stopped.error
  if (stopped && !stopped.error) visit.warn(stopped.reason)
  visit.did('extractList', items.itemSelector)
  return pages.flat()
}

/** What conditions, loops and `useTab` need of a visit. `first` is the tab that it began in. */
export function stageOf(visit: Visit, first: Tab, settle: Stage['settle']): Stage {
  const { cursor } = visit.context
  const before = new Set(first.space.tabs)
  // A popup of a tab that is not a run's own is not among those that the cursor has opened.
  const tabs = (): Tab[] =>
    first.space.tabs.filter(
      (tab) =>
        tab === first ||
        (first.temporary ? cursor.openedTabs.includes(tab) : !before.has(tab) && !tab.temporary && cursor.canTake(tab)),
    )
  return {
    settle,
    leaf: (...args) => leaf(visit, ...args),
    async useTab(number) {
      using deadline = visit.deadline(DEFAULT_TIMEOUT)
      deadline.waitingFor(`tab ${number} to open`)
      const tab = await deadline.retry(async () => tabs()[number - 1])
      await visit.call('switchTab', { tabId: tab.id })
      await visit.settle()
    },
  }
}
