import type { Spaces } from '../../browser/spaces'
import type { Gate } from '../../gate/gate'
import type { AllowedSites } from '../../gate/sites/allowed-sites'
import type { Home } from '../../storage/home'
import { belowHandlers } from './below'
import { controlHandlers } from './control'
import { readHandlers } from './read'
import { spaceHandlers } from './spaces'
import { tabHandlers } from './tabs'
import { waitHandlers } from './wait'

interface BrowserParts {
  spaces: Spaces
  gate: Gate
  sites: AllowedSites
  home: Home
}

/** The handlers of the commands that work on Spaces, tabs and pages. */
export function browserHandlers({ spaces, gate, sites, home }: BrowserParts) {
  const tabs = tabHandlers(gate, sites)
  return {
    ...spaceHandlers(spaces, gate),
    ...controlHandlers(gate),
    ...tabs,
    ...readHandlers(home),
    ...waitHandlers,
    ...belowHandlers(gate, tabs),
  }
}
