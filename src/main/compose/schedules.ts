import { Alerts } from '../alerts/alerts'
import { channelHandlers } from '../alerts/handlers'
import { appFetch } from '../browser/embedded/app-fetch'
import { systemClock } from '../schedules/clock'
import { scheduleHandlers } from '../schedules/handlers'
import { Scheduler } from '../schedules/scheduler'
import { Schedules } from '../schedules/schedules'
import type { HandParts } from './hands'

/** Builds the scheduler, the alerts and the scheduled tasks. */
export function composeSchedules(parts: HandParts) {
  const { database, gate, home, secrets, vault } = parts
  const scheduler = new Scheduler(database)
  const senderParts = { fetch: appFetch, secret: secrets.forApp.bind(secrets) }
  const alerts = new Alerts({
    database,
    vault,
    clock: systemClock,
    redact: (value) => secrets.redactor.data(value),
    language: () => import('../storage/settings.electron').then(({ Settings }) => new Settings(home).language),
    send: async (...args) => (await import('../alerts/senders/index')).send(senderParts, ...args),
    async consent(call, recipients) {
      if (call.caller === 'agent') await gate.approvals.ask(call, { kind: 'alert', recipients })
    },
  })
  const own = { scheduler, alerts }
  const schedules = new Schedules({ ...parts, ...own })
  return {
    parts: { ...own, schedules },
    handlers: {
      ...channelHandlers(alerts),
      ...scheduleHandlers({ ...parts, ...own, schedules }),
      pauseAll: ({ paused }: { paused: boolean }) => scheduler.setPaused(paused),
    },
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
