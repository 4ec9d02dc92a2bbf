import { mapLeaves, valueAt } from '../../shared/dotted-paths'
import { type LogEntry, MASK, type Run, type RunDetail } from '../../shared/runs'
import type { Space } from '../browser/space'
import type { Trail } from '../commands/trail'
import { Redactor } from '../gate/redactor'
import type { StoredRun } from '../storage/run-store'
import { RunLog, tidyActivity, tidyText } from './run-log'
import { RunPictures } from './run-pictures'

const MAX_OUTPUT_CHARS = 200_000

export interface RunSpec extends Pick<Run, 'kind' | 'name' | 'hand' | 'trigger' | 'headless'> {
  input: unknown
  /** A script's text. */
  source?: string
  /** The Space, where it is known before the first tab opens. */
  space?: Space
  /** The same for all runs that do the same job. `lastSuccess` looks for it. */
  task?: string
  /** Texts that no record may show. */
  secrets?: readonly string[]
  /** The dotted paths of the input that may hold a password. They are masked until `reveal` is called. */
  withheld?: readonly string[]
  /** The run is `pending` until its work says otherwise. */
  isPending?: boolean
  /** Hears of the run as soon as it has a record. */
  onBegin?(run: Run): void
  /** What a script does, for keeping it as a task. It is never written to disk. */
  trail?: Trail
}

const isScalar = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number'

/** All that is known of one run. It holds secrets in memory, and hands out only what is free of them. */
export class RunRecord {
  readonly redactor: Redactor
  readonly log: RunLog
  readonly pictures: RunPictures
  readonly withheld: Set<string>
  /** Nothing of a run that has been in an ephemeral Space goes to disk. */
  ephemeral = false
  /** A result that is in no file. */
  result: unknown
  #output = ''

  constructor(
    /** Not redacted. */
    readonly state: Run,
    readonly spec: RunSpec,
    readonly folder: string,
    /** Knows the saved secrets that are in use. */
    shared?: Redactor,
  ) {
    this.redactor = new Redactor([], shared)
    this.log = new RunLog(this.redactor)
    this.pictures = new RunPictures(folder)
    this.withheld = new Set(spec.withheld)
    for (const secret of spec.secrets ?? []) this.redactor.add(secret)
    if (spec.space) this.enter(spec.space)
  }

  enter({ id, name, ephemeral }: Space): void {
    this.state.spaceId = id
    this.state.spaceName = name
    this.ephemeral ||= ephemeral
  }

  print(line: string): void {
    this.#output += `${line.slice(-MAX_OUTPUT_CHARS)}\n`
    if (this.#output.length > 2 * MAX_OUTPUT_CHARS) this.#output = this.#output.slice(-MAX_OUTPUT_CHARS)
  }

  add(entry: Omit<LogEntry, 'time'>): LogEntry {
    if (entry.level === 'action') this.state.activity = entry
    return this.log.add({ ...entry, time: Date.now() })
  }

  summary(): Run {
    const { url, activity, waitingFor, error } = this.state
    return {
      ...this.state,
      url: url && tidyText(url, this.redactor),
      activity: activity && tidyActivity(activity, this.redactor),
      waitingFor: waitingFor && tidyText(waitingFor, this.redactor),
      error: error && this.redactor.error(error),
      picture: this.pictures.paths.at(-1),
    }
  }

  /** What may go to disk. A script's source and input often hold passwords that nothing marks, so they may not. */
  stored(): StoredRun {
    const input = this.spec.kind === 'script' ? { input: undefined, missing: ['source'] } : this.#maskedInput()
    return { run: this.summary(), detail: { ...input, log: this.log.entries(), pictures: [...this.pictures.paths] } }
  }

  detail(): RunDetail {
    const { source } = this.spec
    return {
      ...this.summary(),
      input: this.#maskedInput().input,
      source: source && this.redactor.text(source),
      output: this.redactor.text(this.#output) || undefined,
      log: this.log.entries(),
      pictures: [...this.pictures.paths],
      result: this.redactor.data(this.result),
    }
  }

  #maskedInput(): { input: unknown; missing: string[] } {
    const doubtful = new Set(Array.from(this.withheld, (path) => valueAt(this.spec.input, path)))
    const typed = new Set(this.spec.withheld)
    const missing: string[] = []
    const input = mapLeaves(this.spec.input, isScalar, (value, path) => {
      // A text that one field took may still be bound for a password field too.
      const shown = typed.has(path) && doubtful.has(value) ? MASK : this.redactor.data(value)
      if (shown !== value) missing.push(path)
      return shown
    })
    return { input, missing }
  }
}
