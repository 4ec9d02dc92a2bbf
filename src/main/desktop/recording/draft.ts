import { isRecord, isText, mapLeaves } from '../../../shared/dotted-paths'
import type { RecordingState } from '../../../shared/recording'
import { MAX_STEPS } from '../../../shared/steps'
import type { TaskStep } from '../../../shared/task-steps'

/** A shorter password would be found in texts that have nothing to do with it. */
const LEAST_SOUGHT_LENGTH = 4

export interface Password {
  value: string
  /** The host that it was typed at, with its port. */
  site: string
}

export interface Entry {
  step: TaskStep
  /** A page's own id for it. */
  key?: string
  /** What the step types. It stays in memory, apart from the step. */
  password?: Password
}

/** The steps of a recording. */
export class Draft {
  #entries: (Entry & { id: number; at: number })[] = []
  /** Those of steps that were deleted stay known, since another step may still show them. */
  readonly #passwords = new Map<number, Password>()
  #count = 0

  constructor(private readonly onChanged: () => void) {}

  get isFull(): boolean {
    return this.#entries.length >= MAX_STEPS
  }

  get last(): (Entry & { id: number; at: number }) | undefined {
    return this.#entries.at(-1)
  }

  /** Changes the step with that key, unless it is typing that other steps have come after. */
  update(entry: Entry): boolean {
    const known = this.#entries.findLast(({ key }) => key !== undefined && key === entry.key)
    if (!known || (known.step.action === 'fillInput' && known !== this.last)) return false
    Object.assign(known, entry)
    this.#note(known)
    return true
  }

  add(entry: Entry): void {
    if (this.isFull) return
    const added = { ...entry, id: ++this.#count, at: Date.now() }
    this.#entries.push(added)
    this.#note(added)
  }

  /** Makes something else of a step for good, whatever its page tells later. */
  replace(id: number, step: TaskStep): void {
    this.#entries = this.#entries.map((entry) => (entry.id === id ? { id, at: entry.at, step } : entry))
    this.onChanged()
  }

  remove(which: { id: number } | { key: string }): void {
    this.#entries = this.#entries.filter(({ id, key }) => ('id' in which ? id !== which.id : key !== which.key))
    this.onChanged()
  }

  /** The passwords that the steps type, each once. */
  passwords(): Password[] {
    const typed = this.#entries.flatMap((entry) => this.#passwordOf(entry) ?? [])
    return typed.filter((one, index) => typed.findIndex((other) => isSame(one, other)) === index)
  }

  /** No password is in them. `nameOf` gives the placeholder's name for the password at that place in `passwords()`. */
  steps(nameOf: (index: number) => string): RecordingState['steps'] {
    const passwords = this.passwords()
    const sought = [...this.#passwords.values()].filter(({ value }) => value.length >= LEAST_SOUGHT_LENGTH)
    const forms = sought.flatMap(({ value }) => [value, encodeURIComponent(value.toWellFormed())])
    return this.#entries.map((entry) => {
      const step = forms.length > 0 ? without(forms, entry.step) : entry.step
      const password = this.#passwordOf(entry)
      const text = password && `{{${nameOf(passwords.findIndex((other) => isSame(other, password)))}}}`
      return { id: entry.id, step: text ? { ...step, text } : step }
    })
  }

  /** A field that shows a password may be a plain one beside it. */
  #passwordOf({ step, password }: Entry): Password | undefined {
    if (password || !('text' in step) || step.action !== 'fillInput') return password
    return this.#passwords.values().find(({ value }) => value === step.text && value.length >= LEAST_SOUGHT_LENGTH)
  }

  #note({ id, password }: Entry & { id: number }): void {
    if (password) this.#passwords.set(id, password)
    this.onChanged()
  }
}

const isSame = (one: Password, other: Password): boolean => one.value === other.value && one.site === other.site

/** A page may show a password, in a text that became a sign or in its address. */
function without(passwords: string[], step: TaskStep): TaskStep {
  const shows = (value: unknown): boolean => {
    let found = false
    mapLeaves(value, isText, (text) => (found ||= passwords.some((password) => text.includes(password))))
    return found
  }
  const clean = ([name, value]: [string, unknown]): [string, unknown] => {
    if (name === 'url' && isText(value)) return [name, withoutParameters(value, shows)]
    if (!isRecord(value) || !isRecord(value.signs)) return [name, value]
    const kept = Object.entries(value.signs).filter(([sign, text]) => /^(?:role|tag)$/.test(sign) || !shows(text))
    return [name, { signs: Object.fromEntries(kept) }]
  }
  return { ...step, ...Object.fromEntries(Object.entries(step).map(clean)) }
}

function withoutParameters(address: string, shows: (text: string) => boolean): string {
  const url = URL.parse(address)
  const names = Array.from(url?.searchParams ?? []).filter(([, value]) => shows(value))
  for (const [name] of names) url?.searchParams.delete(name)
  return url && names.length > 0 ? url.href : address
}
