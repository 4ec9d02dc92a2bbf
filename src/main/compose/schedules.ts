import { HandError } from '../../shared/errors'
import { Alerts } from '../alerts/alerts'
import { systemClock } from '../schedules/clock'
import { Scheduler } from '../schedules/scheduler'
import { openVault } from '../storage/vault.electron'
import type { HandParts } from './hands'

/** Builds the scheduler, the alerts and the scheduled tasks. */
export function composeSchedules({ database, home }: HandParts) {
  const scheduler = new Scheduler(database)
  const vault = openVault(home)
  const alerts = new Alerts({
    database,
    vault,
    clock: systemClock,
    language: () => import('../storage/settings.electron').then(({ Settings }) => new Settings(home).language),
    send: async (...args) => (await import('../alerts/senders/index')).send(...args),
    async consent({ caller }) {
      if (caller === 'agent')
        throw new HandError('permission_denied', 'An agent can only alert through saved channels.')
    },
  })
  return {
    parts: { scheduler, alerts, vault },
    handlers: {},
    start() {
      alerts.start()
      scheduler.start()
    },
    shutDown() {
      scheduler.shutDown()
      alerts.shutDown()
    },
  }
}

export type ScheduleParts = HandParts & ReturnType<typeof composeSchedules>['parts']
