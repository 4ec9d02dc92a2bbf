// Finds the values that were given as examples in what was entered, and puts their placeholders there.
import { literally } from '../../../shared/escapes'
import { escapeBraces } from '../../../shared/steps'

/** A shorter value, such as a quantity, is inside a text by chance. */
export const isDistinct = (value: string): boolean => value.trim().length >= (/\p{Script=Han}/u.test(value) ? 2 : 3)
/** A password of this length is inside another word only on purpose. */
const UNMISTAKABLE_CHARS = 8
/** Chinese has no spaces between its words. */
const PART_OF_WORD = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]`
/** 100 is not in 1,100 or 100.5. */
const asWord = (text: string): string =>
  String.raw`(?<!${PART_OF_WORD}|\d[.,](?=\d))${literally(text)}(?!${PART_OF_WORD}|(?<=\d)[.,]\d)`

export interface Example {
  name: string
  value: string
  isSecret?: boolean
  /** It is short and was entered into a field, so it is in an address or a target by chance. */
  isOnlyEntered?: boolean
}

/** Chooses among the parameters that have the same value. `hint` is the text that says what the place is for. */
export type Chooser = (twins: Example[], hint: string) => Example

export class Examples {
  readonly #all: Example[]

  constructor(
    all: readonly Example[],
    private readonly choose: Chooser,
  ) {
    this.#all = all.toSorted((one, other) => other.value.length - one.value.length)
  }

  /** The placeholder for a value that is an example as a whole. */
  whole(text: string, hint: string): string | undefined {
    return this.#all.some(({ value }) => value === text) ? this.#placeholder(text, hint) : undefined
  }

  inText(text: string, hint: string): string {
    const patternOf = ({ value, isSecret }: Example) =>
      isSecret && value.length >= UNMISTAKABLE_CHARS ? literally(value) : isDistinct(value) && asWord(value)
    return this.whole(text, hint) ?? this.#replace(text, patternOf, () => hint)
  }

  /** An example may be the whole address or its start, or stand in its path or its query, however it is encoded. */
  inAddress(address: string): string {
    const base = this.#all.find(({ value }) => {
      const isBoundary = /^(?:$|[/?#])/.test(address.slice(value.length)) || value.endsWith('/')
      return address === value || (value.includes('://') && address.startsWith(value) && isBoundary)
    })
    const start = base?.value ?? /^(?:[a-z][\w+.-]*:\/\/)?[^/?#]*/i.exec(address)?.[0] ?? ''
    const patternOf = ({ name, value, isOnlyEntered, isSecret }: Example): string | false => {
      const encoded = encodeURIComponent(value.toWellFormed())
      const inForm = new URLSearchParams({ v: value }).toString().slice(2)
      const spellings = [...new Set([encoded, inForm, encodeURI(value.toWellFormed()), value])]
      // A slash in a value would come back encoded, which only a query takes for the same.
      // A password such as "admin" may be in a path by chance.
      const where = value.includes('/') || (isSecret && value.length < UNMISTAKABLE_CHARS) ? String.raw`(?<=\?.*)` : ''
      if (isDistinct(value)) return `${where}(?:${spellings.map(asWord).join('|')})`
      const own = `[?&]${literally(name)}=`
      const key = isOnlyEntered || new RegExp(own).test(address) ? own : '[/=]'
      return value !== '' && `(?<=${key})(?:${spellings.map(literally).join('|')})(?=$|[/?&#])`
    }
    const rest = this.#replace(address.slice(start.length), patternOf, (before) => before.slice(-30))
    return (base ? this.#placeholder(base.value, '') : escapeBraces(start)) + rest
  }

  /** Only a text of its own in the script, since the rest is code. A password is taken out of any text there. */
  inScript(source: string): string {
    const patternOf = ({ value, isSecret }: Example) =>
      Boolean(isSecret) && value.length >= UNMISTAKABLE_CHARS && literally(value)
    return source
      .split(/(?<=['"`])([^'"`\\\n]+)(?=['"`])/)
      .map((part, index) => (index % 2 === 1 && this.whole(part, '')) || this.#replace(part, patternOf, () => ''))
      .join('')
  }

  /** Only what the selector looks for, and never its tags or classes. */
  inSelector(selector: string): string {
    const [, kind, words = ''] = /^((?:text|label)=)(?!["'])(.*)/s.exec(selector) ?? []
    const inPart = (part: string): string =>
      this.#all.some(({ value, isOnlyEntered }) => isOnlyEntered && value === part) ? part : this.inText(part, '')
    if (kind) return kind + inPart(words)
    const parts = selector
      .split(/(?<=["'])([^"'\\]*)(?=["'])|(#[\w-]+)|(?<==)([^\]"'\s]{1,2000})(?=\])/)
      .filter((part) => part !== undefined)
    let isQuoted = false
    const filled = parts.map((part, index) => {
      const isValue = isQuoted || (parts[index - 1]?.endsWith('=') ?? false)
      const isSought = isValue || part.startsWith('#')
      if ((part.match(/["']/g)?.length ?? 0) % 2 === 1) isQuoted = !isQuoted
      if (!isSought || /["']/.test(part)) return escapeBraces(part)
      return isValue || /\d/.test(part) ? inPart(part) : escapeBraces(part)
    })
    return filled.join('')
  }

  #replace(text: string, patternOf: (example: Example) => string | false, hintOf: (before: string) => string): string {
    const sought = this.#all.flatMap((example) => {
      const pattern = patternOf(example)
      return pattern ? [{ example, pattern }] : []
    })
    const any = new RegExp(sought.map(({ pattern }) => `(${pattern})`).join('|') || '(?!)', 'gu')
    let [written, end] = ['', 0]
    for (const match of text.matchAll(any)) {
      const { value = '' } = sought[match.slice(1).findIndex((group) => group !== undefined)]?.example ?? {}
      written +=
        escapeBraces(text.slice(end, match.index)) + this.#placeholder(value, hintOf(text.slice(0, match.index)))
      end = match.index + match[0].length
    }
    return written + escapeBraces(text.slice(end))
  }

  #placeholder(value: string, hint: string): string {
    const twins = this.#all.filter((example) => example.value === value)
    const [only] = twins
    const { name } = only && twins.length === 1 ? only : this.choose(twins, hint)
    return `{{${name}}}`
  }
}
