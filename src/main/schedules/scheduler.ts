import { Emitter } from '../../shared/emitter'
import { HandError } from '../../shared/errors'
import type { Database } from '../storage/database'
import { type Clock, systemClock } from './clock'
import { Job, type JobSpec } from './job'
import { JobStore } from './job-store'
import { HostSlots, type Lane, LIMITS, type Limits } from './lanes'

const MAX_JOBS = 5000
/** Timers stand still while the machine sleeps and know nothing of its clock, so none is trusted for longer. */
const LONGEST_WAIT_MS = 20_000
const DRIFT_MS = 1000

interface SchedulerEvents {
  /** The state of that job has changed. Without an id, that of all. */
  changed: [id?: string]
}

/** Runs monitors and tasks when they are due, on one timer. */
export class Scheduler {
  readonly events = new Emitter<SchedulerEvents>()
  readonly #jobs = new Map<string, Job>()
  readonly #store: JobStore
  readonly #slots: Record<Lane, HostSlots>
  #paused: boolean
  #isStarted = false
  /** How far the system's clock was from the steady one at the last look. */
  #offset: number
  #timer: { at: number; cancel(): void } | undefined

  constructor(
    database: Database,
    private readonly clock: Clock = systemClock,
    limits: Limits = LIMITS,
  ) {
    this.#store = new JobStore(database)
    this.#paused = this.#store.allPaused
    this.#slots = { check: new HostSlots(limits.check), task: new HostSlots(limits.task) }
    this.#offset = clock.now() - clock.elapsed()
  }

  /** Add each job again after a restart. It keeps its next time, its failures and its pause. */
  add<Result>(spec: JobSpec<Result>): Job<Result> {
    const { id, lane } = spec
    if (this.#jobs.size >= MAX_JOBS) {
      throw new HandError('rate_limited', `There are ${MAX_JOBS} monitors and schedules, which is the most.`, {
        remedy: 'Remove those that are no longer needed.',
      })
    }
    if (this.#jobs.has(id)) throw new HandError('internal_error', `The job ${id} is scheduled already.`)
    const job: Job<Result> = new Job(spec, {
      clock: this.clock,
      store: this.#store,
      slots: this.#slots[lane],
      allPaused: () => this.#paused,
      changed: () => {
        this.#wakeBy(job.wakeAt)
        this.events.emit('changed', id)
      },
      removed: () => this.#jobs.delete(id),
    })
    this.#jobs.set(id, job as Job)
    this.#wakeBy(job.wakeAt)
    return job
  }

  get size(): number {
    return this.#jobs.size
  }

  get paused(): boolean {
    return this.#paused
  }

  /** Pauses all jobs, until resumed and over restarts. Each keeps its own pause. */
  setPaused(paused: boolean): void {
    this.#store.allPaused = this.#paused = paused
    for (const job of this.#jobs.values()) job.leaveQueueIfPaused()
    this.#wakeBy(this.clock.now())
    this.events.emit('changed')
  }

  start(): void {
    this.#isStarted = true
    this.#tick()
  }

  shutDown(): void {
    this.#isStarted = false
    this.#timer?.cancel()
    for (const job of this.#jobs.values()) job.end('Browser Hand is quitting.')
  }

  #wakeBy(time: number): void {
    if (!this.#isStarted || time === Infinity) return
    const wait = Math.min(Math.max(time - this.clock.now(), 0), LONGEST_WAIT_MS)
    const at = this.clock.elapsed() + wait
    if (this.#timer && this.#timer.at <= at) return
    this.#timer?.cancel()
    this.#timer = { at, cancel: this.clock.after(wait, () => this.#tick()) }
  }

  #tick(): void {
    this.#timer = undefined
    const now = this.clock.now()
    const offset = now - this.clock.elapsed()
    const wentBack = Math.round(this.#offset - offset)
    this.#offset = offset
    let earliest = Infinity
    for (const job of this.#jobs.values()) {
      if (wentBack > DRIFT_MS) job.clockWentBack(wentBack)
      if (job.wakeAt <= now) job.queue()
      earliest = Math.min(earliest, job.wakeAt)
    }
    this.#wakeBy(earliest)
  }
}
