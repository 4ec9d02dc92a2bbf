import type { Spaces } from '../../browser/spaces'
import type { Gate } from '../../gate/gate'
import type { Home } from '../../storage/home'
import { belowHandlers } from './below'
import { controlHandlers } from './control'
import { readHandlers } from './read'
import { spaceHandlers } from './spaces'
import { tabHandlers } from './tabs'
import { waitHandlers } from './wait'

/** The handlers of the commands that work on Spaces, tabs and pages. */
export const browserHandlers = ({ spaces, gate, home }: { spaces: Spaces; gate: Gate; home: Home }) => ({
  ...spaceHandlers(spaces, gate),
  ...controlHandlers(gate),
  ...tabHandlers(gate),
  ...readHandlers(home),
  ...waitHandlers,
  ...belowHandlers(gate),
})
