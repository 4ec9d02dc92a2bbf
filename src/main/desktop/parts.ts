import type { composeMonitors } from '../compose/monitors'
import type { ScheduleParts } from '../compose/schedules'

/** What the rest of the app gives the desktop. */
export type DesktopParts = ScheduleParts & ReturnType<typeof composeMonitors>['parts']
