import type { TaskStep } from '../../../shared/task-steps'
import type { Footprint } from '../../commands/trail'

/** Follows a trail through its tabs. A replay has other ids, and none of the tabs that were open before. */
export class TabTracker {
  /** The open tabs that a replay would have by now, in the order of their opening. */
  #own: string[] = []
  #current: string | undefined
  /** Any other that turns up is a popup. */
  readonly #seen = new Set<string>()
  #hasBegun = false

  /** The steps that do in a replay what `print` did. `step` is the command itself. */
  stepsFor(print: Footprint, step: TaskStep, open: (url: string) => string): TaskStep[] {
    const steps = this.#translate(print, step, open)
    for (const id of print.open) {
      const isPopup = id === print.popupId || (this.#hasBegun && !this.#seen.has(id))
      if (isPopup && !this.#own.includes(id)) this.#own.push(id)
      this.#seen.add(id)
    }
    this.#own = this.#own.filter((id) => print.open.includes(id))
    this.#hasBegun = true
    return steps
  }

  #translate(print: Footprint, step: TaskStep, open: (url: string) => string): TaskStep[] {
    const { action, args, before, tabId } = print
    if (action === 'wait') return [step]
    // The next command tells which tab it is in, and what that shows.
    if (action === 'switchTab') return []
    if (action === 'closeTab') {
      const closed = String(args.tabId ?? before.tabId)
      return this.#own.includes(closed) ? [...this.#use(closed), { action }] : []
    }
    if (action === 'newTab' || action === 'openOrReuseTab' || action === 'gotoAndWait') {
      const { url, timeout }: Record<string, unknown> = { ...step }
      const load = { url, ...(timeout !== undefined && { timeout }) }
      const isOwn = tabId !== undefined && this.#own.includes(tabId)
      if (!isOwn) return this.#enter(tabId, url === undefined ? {} : load)
      const isStillThere = action === 'openOrReuseTab' && tabId !== before.tabId
      return [...this.#use(tabId), ...(isStillThere ? [] : [{ action: 'gotoAndWait', ...load }])]
    }
    const where = before.tabId ?? tabId
    const isOwn = where !== undefined && this.#own.includes(where)
    return [...(isOwn ? this.#use(where) : this.#enter(where, { url: open(before.url ?? 'about:blank') })), step]
  }

  #use(id: string): TaskStep[] {
    if (id === this.#current) return []
    this.#current = id
    return [{ action: 'useTab', number: this.#own.indexOf(id) + 1 }]
  }

  /** A replay begins in a blank tab. */
  #enter(id: string | undefined, load: { url?: unknown }): TaskStep[] {
    const isFirst = this.#current === undefined
    this.#current = id
    if (id !== undefined) this.#own.push(id)
    if (!isFirst) return [{ action: 'newTab', ...load }]
    return load.url === undefined ? [] : [{ action: 'gotoAndWait', ...load }]
  }
}
