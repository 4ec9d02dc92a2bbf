import { DEFAULT_TIMEOUT } from '../../../shared/commands/define'
import { Deadline } from '../../../shared/deadline'
import { HandError } from '../../../shared/errors'
import { readNumber } from '../../../shared/numbers'
import type { CheckStep, Condition } from '../../../shared/task-steps'
import { type CallContext, SILENT } from '../../commands/call'
import type { Dispatcher } from '../../commands/dispatcher'
import { asText } from './quoting'

/** Fills in the placeholders of a condition. */
interface Filler {
  target(given: unknown): unknown
  value(text: string): unknown
}

const tidy = (value: unknown): string =>
  asText(value ?? '')
    .replaceAll(/\s+/g, ' ')
    .trim()

function numberIn(value: unknown): number {
  const number = typeof value === 'number' ? value : readNumber(tidy(value), undefined).value
  if (number !== undefined) return number
  throw new HandError('invalid_input', `${JSON.stringify(tidy(value).slice(0, 100))} is not clearly one number.`, {
    remedy: 'Read a part of the page that holds the number alone.',
  })
}

const COMPARE = {
  equals: (value: unknown, to: unknown) => tidy(value) === tidy(to),
  contains: (value: unknown, to: unknown) => tidy(value).includes(tidy(to)),
  above: (value: unknown, to: unknown) => numberIn(value) > numberIn(to),
  below: (value: unknown, to: unknown) => numberIn(value) < numberIn(to),
}

/** Judges the conditions of `if` and `check`. A page that can't be asked is an error, and never a "no". */
export class Conditions {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly context: CallContext,
    private readonly fill: Filler,
  ) {}

  async holds(condition: Condition): Promise<boolean> {
    return (await this.#isSo(condition)) !== Boolean(condition.not)
  }

  async check({ condition, message, timeout = DEFAULT_TIMEOUT }: CheckStep): Promise<void> {
    using pace = new Deadline(Infinity, this.context.signal)
    // No wait changes a value that was kept.
    const until = performance.now() + ('value' in condition ? 0 : timeout * 1000)
    const isMet = await pace.retry(
      async () => (await this.holds(condition)) || (performance.now() >= until ? false : undefined),
    )
    if (isMet) return
    const cause = message ? tidy(this.fill.value(message)) : `The check failed: ${this.#spell(condition)}.`
    throw new HandError('value' in condition ? 'not_actionable' : 'element_not_found', cause, {
      remedy: "Look at the run's last picture to see what the page showed.",
    })
  }

  async #isSo(condition: Condition): Promise<boolean> {
    const { value } = this.fill
    switch (condition.type) {
      case 'element':
        return this.#shows(this.fill.target(condition.target))
      case 'text':
        return tidy(await this.#peek('readText', {})).includes(tidy(value(condition.text)))
      case 'address': {
        const { url } = await this.dispatcher.call({ ...this.context, reporter: SILENT }, 'currentTab', {})
        const wanted = tidy(value(condition.text))
        return [wanted, encodeURI(wanted.toWellFormed())].some((part) => url.includes(part))
      }
      case 'set':
        return !['', '[]', 'false'].includes(tidy(value(condition.value)))
      default:
        return COMPARE[condition.type](value(condition.value), value(condition.to))
    }
  }

  /** Waits for both answers, so that a slow page gives neither by default. */
  async #shows(target: unknown): Promise<boolean> {
    const other = new AbortController()
    const signal = AbortSignal.any([this.context.signal, other.signal])
    const answers = ['visible', 'hidden'].map(async (state) => {
      await this.#peek('waitForElement', { target, state }, signal)
      return state === 'visible'
    })
    return Promise.race(answers).finally(() => other.abort())
  }

  #peek(name: string, args: object, signal = this.context.signal): Promise<unknown> {
    return this.dispatcher.dispatch({ ...this.context, signal, reporter: SILENT }, name, args)
  }

  #spell(condition: Condition): string {
    const quoted = (text: string): string => JSON.stringify(tidy(this.fill.value(text)).slice(0, 200))
    const [is, does] = condition.not ? ['is', 'does'] : ['is not', 'does not']
    switch (condition.type) {
      case 'element':
        return `the element ${is} there`
      case 'text':
        return `the page ${does} show ${quoted(condition.text)}`
      case 'address':
        return `the address ${does} hold ${quoted(condition.text)}`
      case 'set':
        return `${condition.value} ${is} set`
      default: {
        const { type, value, to } = condition
        const verb = type === 'equals' ? is : type === 'contains' ? `${does} contain` : `${is} ${type}`
        return `${quoted(value)} ${verb} ${quoted(to)}`
      }
    }
  }
}
