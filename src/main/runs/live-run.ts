import type { LogEntry, RunStatus } from '../../shared/runs'
import type { CallContext, Reporter } from '../commands/call'
import type { Cursor } from '../commands/cursor'
import { Job } from '../gate/job'
import { tidyActivity } from './run-log'
import type { RunRecord } from './run-record'

const ANNOUNCE_MS = 100
/** How often a run is saved and pictured. One that ends sooner pays for neither. */
const TICK_MS = 1000

type WorkStatus = Extract<RunStatus, 'pending' | 'running'>

/** What a run's work can tell its record, beyond what a reporter takes. */
export interface RunControls {
  /** For its files. It is deleted with the run's record. */
  readonly folder: string
  setStatus(status: WorkStatus): void
  /** Marks the step of the input that is playing. */
  playing(step: number): void
  /** This withheld part of the input has been entered, and `conceal` was called if it was a password. */
  reveal(path: string): void
  holdsSecret(text: string): boolean
  /** Makes the record follow another cursor's tab. */
  watch(cursor: Cursor): void
  /** Takes a picture now, as before its tab closes. */
  picture(): Promise<void>
}

export interface RunOutlets {
  changed(): void
  logged(entry: LogEntry): void
  /** `scrub` says that what was saved before must leave no trace. */
  save(options: { scrub: boolean }): void
}

/** A run under way: it follows the work, and tells of it at a bounded rate. */
export class LiveRun implements RunControls, Disposable {
  readonly context: CallContext
  readonly #stopper = new AbortController()
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS)
  readonly #job: Job
  /** What it is, apart from waiting for a person. */
  #status: WorkStatus
  #announcer: NodeJS.Timeout | undefined
  #cursor: Cursor
  #unsaved = false
  #savedMidway = false
  #ended = false

  constructor(
    readonly record: RunRecord,
    caller: CallContext,
    private readonly outlets: RunOutlets,
  ) {
    this.#cursor = caller.cursor
    this.#status = record.spec.isPending ? 'pending' : 'running'
    const signal = AbortSignal.any([caller.signal, this.#stopper.signal])
    this.#job = new Job(caller.job, { onWait: (why) => this.#waitFor(why), onResume: () => this.#waitFor(undefined) })
    this.context = { ...caller, job: this.#job, signal, reporter: this.#reporter(caller.reporter) }
  }

  get folder(): string {
    return this.record.folder
  }

  setStatus(status: WorkStatus): void {
    this.#status = status
    this.#waitFor(this.record.state.waitingFor)
  }

  playing(step: number): void {
    this.record.state.step = step
    this.touch()
  }

  reveal(path: string): void {
    this.record.withheld.delete(path)
  }

  holdsSecret(text: string): boolean {
    return this.record.redactor.text(text) !== text
  }

  watch(cursor: Cursor): void {
    this.#cursor = cursor
    this.touch()
  }

  async picture(): Promise<void> {
    this.#locate()
    const page = this.#cursor.heldTab?.page
    if (!page || this.record.ephemeral) return
    const { paths } = this.record.pictures
    const before = paths.at(-1)
    await this.record.pictures.take(page)
    if (paths.at(-1) !== before) this.touch()
  }

  stop(reason: Error): void {
    this.#stopper.abort(reason)
  }

  /** Notes that the record has changed. */
  touch(): void {
    if (this.#ended) return
    this.#unsaved = true
    const { tabId } = this.record.state
    this.#locate()
    // The window follows a run to its tab, so that news does not wait.
    if (this.record.state.tabId !== tabId) this.outlets.changed()
    this.#announcer ??= setTimeout(() => {
      this.#announcer = undefined
      this.outlets.changed()
    }, ANNOUNCE_MS)
  }

  [Symbol.dispose](): void {
    this.#locate()
    this.#ended = true
    clearInterval(this.#ticker)
    clearTimeout(this.#announcer)
    this.#job[Symbol.dispose]()
    this.record.state.waitingFor = undefined
  }

  #waitFor(why: string | undefined): void {
    if (this.#ended) return
    Object.assign(this.record.state, { waitingFor: why, status: why ? 'needs_approval' : this.#status })
    this.touch()
  }

  #locate(): void {
    const tab = this.#cursor.heldTab
    if (!tab || this.#ended) return
    this.record.enter(tab.space)
    this.record.state.tabId = tab.id
    this.record.state.url = tab.url
  }

  #tick(): void {
    if (!this.record.pictures.busy) void this.picture()
    if (!this.#unsaved) return
    this.#unsaved = false
    this.#savedMidway = true
    this.outlets.save({ scrub: false })
  }

  #reporter(caller: Reporter): Reporter {
    const { record } = this
    return {
      print: (text) => {
        record.print(text)
        return caller.print(text)
      },
      progress: (activity, percent) => {
        if (this.#ended) return
        record.state.activity = activity
        record.state.percent = percent ?? record.state.percent
        this.touch()
        caller.progress(tidyActivity(activity, record.redactor), percent)
      },
      log: (given) => {
        if (this.#ended) return
        if (given.command?.name === 'useOrCreateTaskSpace') record.enter(this.#cursor.space)
        const entry = record.add(given)
        this.touch()
        this.outlets.logged(entry)
        caller.log(entry)
      },
      conceal: (secret) => {
        caller.conceal(secret)
        if (!record.redactor.add(secret)) return
        record.log.conceal(secret)
        // The disk may hold this text from before it was known to be a secret.
        if (this.#savedMidway || record.spec.kind !== 'script') this.outlets.save({ scrub: true })
      },
    }
  }
}
