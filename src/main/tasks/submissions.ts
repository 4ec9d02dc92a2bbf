import { isCommandName, specOf } from '../../shared/commands/catalogue'
import type { Target } from '../../shared/commands/define'
import { isText } from '../../shared/dotted-paths'
import { branchesOf, flatSteps, type TaskStep } from '../../shared/task-steps'
import { type SendingWatch, watchSending } from '../hands/browser/sending'
import { REACTION_TIMER_MS } from '../hands/browser/steps'
import type { Visit } from '../hands/browser/visit'
import type { Move } from '../runs/steps/player'

const PRESSES = new Set(['click', 'doubleClick', 'pressKey', 'handleDialog'])

const groupOf = ({ action }: TaskStep) => (isCommandName(action) ? specOf(action).group : undefined)

/** The presses after which the task leaves the page or ends. After any other, later steps may put things right. */
function finalPresses(list: readonly TaskStep[], endsPage: boolean): TaskStep[] {
  const steps = list.filter(({ disabled }) => !disabled)
  return steps.flatMap((step, index) => {
    const next = steps.slice(index + 1).find((one) => one.action !== 'check' && !/Read|Wait/.test(groupOf(one) ?? ''))
    const isFinal = next ? groupOf(next) === 'Tabs' || next.action === 'useTab' : endsPage
    if (PRESSES.has(step.action)) return isFinal ? [step] : []
    return branchesOf(step).flatMap(([, branch]) => finalPresses(branch, isFinal || step.action !== 'if'))
  })
}

/** Fails a task whose form was held back or refused, although each of its steps reached the page. */
export class Submissions implements Disposable {
  readonly #final: Set<number>
  #watch: SendingWatch | undefined
  #said: string[] = []
  #values: string[] = []
  #field: Target | undefined

  constructor(
    private readonly visit: Visit,
    steps: readonly TaskStep[],
  ) {
    const final = new Set(finalPresses(steps, true))
    this.#final = new Set(flatSteps(steps).flatMap(({ step }, index) => (final.has(step) ? [index] : [])))
  }

  async around({ index, action, args }: Move, play: () => Promise<unknown>): Promise<unknown> {
    const { visit } = this
    if (action === 'fillInput') {
      this.#field = args.target as Target
      if (isText(args.text)) this.#values.push(args.text)
    }
    if (!PRESSES.has(action)) return play()
    const { page } = await visit.page()
    if (page.dialog?.type === 'alert') this.#said.push(page.dialog.message)
    else if (!page.dialog && (this.#final.has(index) || this.#final.has(index + 1))) await this.#begin()
    const result = await play()
    // A popup may close itself once it has been answered.
    if (this.#final.has(index) && !page.closed)
      await this.#judge().catch((error: unknown) => page.closed || Promise.reject(error))
    return result
  }

  [Symbol.dispose](): void {
    this.#watch?.[Symbol.dispose]()
    this.#watch = undefined
  }

  async #begin(): Promise<void> {
    this[Symbol.dispose]()
    this.#said = []
    this.#watch = await watchSending(this.visit)
  }

  async #judge(): Promise<void> {
    const { visit } = this
    const [watch, target, values] = [this.#watch, this.#field, this.#values.splice(0)]
    this.#field = undefined
    if (!watch) return
    await visit.settle({ timerLimitMs: REACTION_TIMER_MS })
    const said = [...this.#said, ...(await visit.closeAlerts())]
    const { page, traffic } = await visit.page()
    // A question that no step answers fails the next step, or the end.
    if (page.dialog) return
    const isStillThere = async (): Promise<boolean> =>
      target === undefined
        ? traffic.navigations === watch.navigations
        : visit.peek('waitForElement', { target, timeout: 0.5 }).then(
            () => true,
            () => false,
          )
    await watch.judge({ said, values, isStillThere }).finally(() => this[Symbol.dispose]())
  }
}
