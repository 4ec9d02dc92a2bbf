import source from '../../../page/picker/index?script'
import { Deadline } from '../../../shared/deadline'
import type { Matches, Picked, PickGoal } from '../../../shared/picker'
import { unawaited } from '../../browser/cdp'
import type { Frame } from '../../browser/frame'
import { lastingIn } from '../../browser/lasting/frames'
import type { Page } from '../../browser/page'

const COUNT_SECONDS = 2

const callIn = <Value>(frame: Frame, name: 'pick' | 'cancel' | 'count', ...values: unknown[]): Promise<Value> =>
  frame.evaluate<Value>(`(globalThis.handPicker ??= ${source}).${name}(...${JSON.stringify(values)})`)

/** Lets the person point at an element in any frame of a page, one pick at a time. */
export class Picker {
  #current: AbortController | undefined
  #page: Page | undefined

  get isPicking(): boolean {
    return this.#current !== undefined
  }

  /** Gives `undefined` if they give up, or the page is left. */
  async pick(page: Page, goal: PickGoal): Promise<Picked | undefined> {
    this.cancel()
    const current = (this.#current = new AbortController())
    using deadline = new Deadline(Infinity, current.signal)
    this.#page = page
    const frames = page.frames.all()
    const picks = frames.map((frame) => {
      const picking = callIn<Picked | null>(frame, 'pick', goal).then((picked) =>
        picked?.target ? { ...picked, target: lastingIn(frame, picked.target.signs) } : picked,
      )
      // An advertisement that reloads must not end the pick.
      return frame === page.frames.main ? picking : picking.catch(() => new Promise<never>(() => {}))
    })
    const picked = await deadline.race(Promise.race(picks)).catch(() => null)
    // A later pick has already ended this one in the page, and must go on.
    if (this.#current === current || this.#page !== page) unawaited(...frames.map((frame) => callIn(frame, 'cancel')))
    if (this.#current === current) this.#current = this.#page = undefined
    return picked ?? undefined
  }

  cancel(): void {
    this.#current?.abort()
  }

  /** The matches in the first frame that has any, as commands look for them. `mark` also flashes them. */
  async count(page: Page, selector: string, goal: PickGoal, mark: boolean): Promise<Matches | undefined> {
    using deadline = new Deadline(COUNT_SECONDS)
    let none: Matches | undefined
    for (const frame of page.frames.all()) {
      const matches = await deadline.race(callIn<Matches>(frame, 'count', selector, goal, mark)).catch(() => {})
      if (matches && (matches.count > 0 || matches.invalid)) return matches
      if (matches) none ??= matches
    }
    return none
  }
}
