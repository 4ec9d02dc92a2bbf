import type { Deadline } from '../../shared/deadline'

/** How a run hears that it waits for a person. */
export interface WaitHooks {
  /** It is a line of work in its parent, such as a row of a batch. */
  isPart?: boolean
  onWait?(why: string): void
  /** The work goes on once this has resolved, and its time stands still until then. */
  onResume?(): void | Promise<void>
}

/** A connection, or a run inside one. Approvals can last as long as it does, and its time stops for a person. */
export class Job implements Disposable {
  readonly #deadlines = new Set<Deadline>()
  readonly #cleanUps: (() => void)[] = []
  #waits = 0
  #pauses = 0
  #ended = false

  constructor(
    readonly parent?: Job,
    private readonly hooks: WaitHooks = {},
  ) {}

  get root(): Job {
    return this.parent?.root ?? this
  }

  /** What an approval for this job lasts for. */
  get whole(): Job {
    return (this.hooks.isPart && this.parent?.whole) || this
  }

  isWithin(other: Job): boolean {
    return this === other || (this.parent?.isWithin(other) ?? false)
  }

  /** Makes a deadline stand still whenever this job waits for a person. */
  follow(deadline: Deadline): void {
    this.#deadlines.add(deadline)
    deadline.onEnd(() => this.#deadlines.delete(deadline))
    if (this.#pauses > 0) deadline.pause()
  }

  /** Waits for a person. The jobs around it wait too. */
  async waitFor<Value>(why: string, person: () => Promise<Value>): Promise<Value> {
    if (this.#pauses++ === 0) for (const deadline of this.#deadlines) deadline.pause()
    if (this.#waits++ === 0) this.hooks.onWait?.(why)
    const waitAndResume = (): Promise<Value> =>
      person().finally(() => (--this.#waits === 0 && !this.#ended ? this.hooks.onResume?.() : undefined))
    try {
      return await (this.parent ? this.parent.waitFor(why, waitAndResume) : waitAndResume())
    } finally {
      if (--this.#pauses === 0) for (const deadline of this.#deadlines) deadline.resume()
    }
  }

  onEnd(cleanUp: () => void): void {
    if (this.#ended) cleanUp()
    else this.#cleanUps.push(cleanUp)
  }

  [Symbol.dispose](): void {
    this.#ended = true
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp()
  }
}
