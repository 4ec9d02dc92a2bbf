import { availableParallelism } from 'node:os'
import { paced } from '../../../shared/paced'
import { EmbeddedPage } from '../../browser/embedded/embedded-page'
import { setLowPriority } from '../../browser/embedded/page-process'
import type { Space } from '../../browser/space'
import type { Spaces } from '../../browser/spaces'
import type { Tab } from '../../browser/tab'
import type { LiveView } from './live-view'

const ROUND_MS = 1000

function processesOf({ page }: Tab): number[] {
  if (!(page?.host instanceof EmbeddedPage) || page.crashed || page.host.contents.isDestroyed()) return []
  return page.host.contents.mainFrame.framesInSubtree.map(({ osProcessId }) => osProcessId)
}

const processesIn = (tabs: Tab[]): Set<number> => new Set(tabs.flatMap(processesOf))

/** While more Spaces work than there are cores, their pages out of view give way to the window. */
export function giveWayToWindow(spaces: Spaces, live: LiveView): void {
  const atWork = new Set<Space>()
  let lowered = new Set<number>()
  const round = paced(ROUND_MS, () => {
    const crowd = atWork.size > availableParallelism() ? [...atWork] : []
    atWork.clear()
    if (crowd.length === 0 && lowered.size === 0) return
    const tabs = spaces.list().flatMap((space) => space.tabs)
    const wanted = processesIn(crowd.flatMap((space) => space.tabs)).difference(
      processesIn(tabs.filter(({ shown }) => shown)),
    )
    // The id of a process that has ended may be another's by now.
    for (const pid of lowered.difference(wanted).intersection(processesIn(tabs))) setLowPriority(pid, false)
    for (const pid of wanted.difference(lowered)) setLowPriority(pid, true)
    lowered = wanted
  })
  spaces.events.on('changed', (space) => {
    atWork.add(space)
    round()
  })
  live.events.on('changed', round)
}
