import type { Destination } from '../../../shared/ipc/places'
import type { MonitorSummary } from '../../../shared/monitor-checks'
import { asLabel, type Item } from './items'
import type { TrayWords } from './wording'

const SHOWN_FIRST = 8
const PAGE = 25
const MOST_PAGES = 10
const LONGEST_NAME = 40

export interface MonitorActions {
  open(destination: Destination): void
  check(monitor: MonitorSummary): unknown
}

const urgency = ({ status, unread }: MonitorSummary): number =>
  status === 'signed_out' ? 3 : unread > 0 ? 2 : status === 'failed' ? 1 : 0

function stateOf(monitor: MonitorSummary, words: TrayWords): string {
  if (monitor.unread > 0 && monitor.status !== 'signed_out') return words.unread(monitor.unread)
  return words.states[monitor.paused ? 'paused' : monitor.status]
}

function itemOf(monitor: MonitorSummary, words: TrayWords, { open, check }: MonitorActions): Item {
  const { id, name, status, spaceId, signInUrl, url } = monitor
  const signIn = { label: words.signIn, click: () => open({ page: { spaceId, url: signInUrl ?? url } }) }
  return {
    id,
    label: `${asLabel(name, LONGEST_NAME)} — ${stateOf(monitor, words)}`,
    submenu: [
      { label: words.checkNow, click: () => check(monitor) },
      { label: words.show, click: () => open({ place: { section: 'monitors', id } }) },
      ...(status === 'signed_out' ? [signIn] : []),
    ],
  }
}

/** Those that need the person come first. The rest are in pages, by name. */
export function monitorItems(monitors: readonly MonitorSummary[], words: TrayWords, actions: MonitorActions): Item[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true })
  const byName = monitors.toSorted((a, b) => compare(a.name, b.name))
  const first = byName.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, SHOWN_FIRST)
  const rest = byName.filter((monitor) => !first.includes(monitor))
  const itemsOf = (some: MonitorSummary[]): Item[] => some.map((monitor) => itemOf(monitor, words, actions))
  if (rest.length === 0) return itemsOf(first)

  // Pages of only some would be of little use, and building them holds up the whole app.
  if (rest.length > PAGE * MOST_PAGES) {
    const more = { label: words.more(rest.length), click: () => actions.open({ place: { section: 'monitors' } }) }
    return [...itemsOf(first), more]
  }

  const pages: Item[] = []
  while (rest.length > 0) {
    const page = rest.splice(0, PAGE)
    const ends = [page[0], page.at(-1)].map((end) => asLabel(end?.name ?? '', LONGEST_NAME / 2))
    pages.push({ label: ends.join(' – '), submenu: itemsOf(page) })
  }
  return [...itemsOf(first), { label: words.otherMonitors, submenu: pages.length === 1 ? pages[0]?.submenu : pages }]
}
