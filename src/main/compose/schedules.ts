import { join } from 'node:path'
import { HandError } from '../../shared/errors'
import { Alerts } from '../alerts/alerts'
import { channelHandlers } from '../alerts/handlers'
import { appFetch } from '../browser/embedded/app-fetch'
import { keyring } from '../browser/login/open-login.electron'
import { systemClock } from '../schedules/clock'
import { Scheduler } from '../schedules/scheduler'
import { Vault } from '../storage/vault'
import type { HandParts } from './hands'

/** Builds the scheduler, the alerts and the scheduled tasks. */
export function composeSchedules({ database, home, secrets }: HandParts) {
  const scheduler = new Scheduler(database)
  const vault = new Vault(join(home.root, 'vault.key'), keyring)
  const senderParts = { fetch: appFetch, secret: secrets.forApp.bind(secrets) }
  const alerts = new Alerts({
    database,
    vault,
    clock: systemClock,
    redact: (value) => secrets.redactor.data(value),
    language: () => import('../storage/settings.electron').then(({ Settings }) => new Settings(home).language),
    send: async (...args) => (await import('../alerts/senders/index')).send(senderParts, ...args),
    async consent({ caller }) {
      if (caller === 'agent')
        throw new HandError('permission_denied', 'An agent can only alert through saved channels.')
    },
  })
  return {
    parts: { scheduler, alerts, vault },
    handlers: channelHandlers(alerts),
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
