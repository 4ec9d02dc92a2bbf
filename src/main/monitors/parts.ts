import type { Alerts } from '../alerts/alerts'
import type { Dispatcher } from '../commands/dispatcher'
import type { Gate } from '../gate/gate'
import type { Redactor } from '../gate/redactor'
import type { Browsing } from '../hands/browser/browsing'
import type { Hands } from '../hands/hands'
import type { Scheduler } from '../schedules/scheduler'
import type { Vault } from '../storage/vault'
import type { Checker } from './checker'
import type { PictureFiles } from './picture-files'
import type { Observer } from './read/observer'
import type { MonitorStore } from './store'

export interface MonitorParts {
  alerts: Alerts
  dispatcher: Dispatcher
  gate: Gate
  hands: Hands
  pictures: PictureFiles
  redactor: Redactor
  scheduler: Scheduler
  store: MonitorStore
  vault: Vault
  browsing(): Promise<Browsing>
  /** What checks need, which loads with the first of them. */
  engine(): Promise<{ observer: Observer; checker: Checker }>
}
