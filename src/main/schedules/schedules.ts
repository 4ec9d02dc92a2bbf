import { Emitter } from '../../shared/emitter'
import type { Database } from '../storage/database'
import { Schedule, type ScheduleParts } from './schedule'
import { type ScheduleRecord, ScheduleStore } from './schedule-store'

/** All scheduled tasks. */
export class Schedules {
  readonly events = new Emitter<{ changed: [] }>()
  readonly #all = new Map<string, Schedule>()
  readonly #store: ScheduleStore

  constructor(private readonly parts: ScheduleParts & { database: Database }) {
    this.#store = new ScheduleStore(parts.database)
    parts.spaces.keepWhile((spaceId) => this.list().some(({ record }) => record.authority.spaceId === spaceId))
    parts.scheduler.events.on('changed', (id) => (id?.startsWith('schedule:') ?? true) && this.events.emit('changed'))
    for (const record of this.#store.all()) this.#take(record)
  }

  list(): Schedule[] {
    return [...this.#all.values()]
  }

  has(schedule: Schedule): boolean {
    return this.#all.has(schedule.record.id)
  }

  add(record: ScheduleRecord): Schedule {
    const schedule = this.#take(record)
    schedule.update({})
    return schedule
  }

  remove({ record, job, source }: Schedule): void {
    this.#store.remove(record.id)
    this.#all.delete(record.id)
    job.remove()
    this.parts.alerts.forget(source)
    this.parts.gate.retire(record.authority)
    this.events.emit('changed')
  }

  #take(record: ScheduleRecord): Schedule {
    const schedule = new Schedule(record, this.#store, this.parts)
    schedule.events.on('changed', () => this.events.emit('changed'))
    this.#all.set(record.id, schedule)
    return schedule
  }
}
