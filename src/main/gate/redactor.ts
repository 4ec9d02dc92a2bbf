import { isRecord } from '../../shared/dotted-paths'
import type { ErrorData } from '../../shared/errors'
import { literally } from '../../shared/escapes'
import { MASK } from '../../shared/runs'

// A shorter secret turns up by chance in any text, so it is hidden only where it stands as a value of its own.
const MIN_FREE_LENGTH = 4
/** A text that was cut short after this much of a secret has given away too much of it. */
const MIN_HEAD_LENGTH = 8
/** Any short text turns up by chance in a picture's Base64, and a mask there would only break the picture. */
const PICTURE_OR_PDF = /^(?:data:[\w/]+;base64,)?(?:iVBORw0KGg|\/9j\/|UklGR|JVBERi)[\w+/]{64}/
const MAX_SPELLED_LENGTH = 200
const PASSWORD_IN_URL = /(:\/\/[^\s/?#:@]{0,256}:)[^\s/?#@]{1,256}(?=@)/g
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' }

const anyCase = (hex: string): string => hex.replaceAll(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)

/** Encoders differ in which characters they escape, so each character may come in any of its spellings. */
function spellings(character: string): string {
  if (/[a-z\d]/i.test(character)) return character
  const percent = Array.from(Buffer.from(character), (byte) => `%(?:25)*${anyCase(byte.toString(16).padStart(2, '0'))}`)
  const plain = [
    ENTITIES[character],
    `&#${character.codePointAt(0)};`,
    JSON.stringify(character).slice(1, -1),
    character,
    ...(character === ' ' ? ['+', '%2B'] : []),
    // A snapshot puts each value on one line.
    ...(/\s/.test(character) ? [' '] : []),
  ]
  return `(?:${[percent.join(''), ...[...new Set(plain)].filter((text) => text !== undefined).map(literally)].join('|')})`
}

const base64Of = (text: string): string => Buffer.from(text).toString('base64').replace(/=+$/, '')

function patternOf(secret: string): RegExp {
  // Fields write a card's or an account's number in groups.
  const spelled = Array.from(secret, spellings).join(/^\d{10,}$/.test(secret) ? '[ -]?' : '')
  if (secret.length < MIN_FREE_LENGTH) return new RegExp(`(?<=^|[="'])${spelled}(?=$|[&#"'\\s])`, 'g')
  // A longer number that has a PIN's digits in it is another number. The digits of an escape such as %20 don't count.
  const plain = /^\d+$/.test(secret) ? `(?<!(?<!%\\w?)\\d)${spelled}(?!\\d)` : spelled
  return new RegExp(`${plain}|${base64Of(secret).replaceAll(/[+/]/g, spellings)}`, 'g')
}

/** The pattern of a long key would be too large to compile, and that of a run of escapes would backtrack without end. */
function patternsOf(secret: string): (RegExp | string)[] {
  if (secret.length <= MAX_SPELLED_LENGTH && !/[\\%]{4}|(?:%25){3}/.test(secret)) return [patternOf(secret)]
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1)
  const inAddress = encodeURIComponent(secret.toWellFormed())
  const onOneLine = secret.replaceAll(/\s+/g, ' ')
  return [...new Set([inForm, inAddress, base64Of(secret), secret, JSON.stringify(secret).slice(1, -1), onOneLine])]
}

const hidePasswordsInUrls = (text: string): string =>
  text.includes('://') ? text.replaceAll(PASSWORD_IN_URL, `$1${MASK}`) : text

/** Hides the start of a secret where a text was shortened. */
function hideHeads(text: string, secret: string): string {
  const head = secret.slice(0, MIN_HEAD_LENGTH)
  if (head === secret || !text.includes(head)) return text
  const parts = text.split('…').map((part, index, { length }) => {
    const at = index < length - 1 ? part.indexOf(head, part.length - secret.length) : -1
    return at >= 0 && secret.startsWith(part.slice(at)) ? part.slice(0, at) + MASK : part
  })
  return parts.join('…')
}

/** Hides the secrets that it was told of, as they are and as a URL, JSON, HTML or Base64 writes them. */
export class Redactor {
  /** Longest first, since one secret may hold another. */
  #secrets: { text: string; patterns: (RegExp | string)[] }[] = []

  /** It also hides whatever `parent` does, now or later. */
  constructor(
    secrets: Iterable<string> = [],
    private readonly parent?: Redactor,
  ) {
    for (const secret of secrets) this.add(secret)
  }

  /** Tells whether the secret is new. */
  add(secret: string): boolean {
    if (secret.trim() === '' || this.#knows(secret)) return false
    // A page may trim what was typed.
    for (const text of new Set([secret, secret.trim()])) this.#secrets.push({ text, patterns: patternsOf(text) })
    this.#secrets.sort((a, b) => b.text.length - a.text.length)
    return true
  }

  forget(secret: string): void {
    this.#secrets = this.#secrets.filter(({ text }) => text !== secret)
  }

  /** It knows no secret, so a command's result need not pass through it. */
  get isEmpty(): boolean {
    return this.#secrets.length === 0 && (this.parent?.isEmpty ?? true)
  }

  text(text: string): string {
    if (PICTURE_OR_PDF.test(text)) return text
    let plain = text
    for (const secret of this.#secrets) {
      if (plain.length < Math.min(secret.text.length, MIN_HEAD_LENGTH)) continue
      for (const pattern of secret.patterns) plain = plain.replaceAll(pattern, MASK)
      plain = hideHeads(plain, secret.text)
    }
    return this.parent ? this.parent.text(plain) : hidePasswordsInUrls(plain)
  }

  /** A copy of JSON data. */
  data(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value)
    if (typeof value === 'number') {
      const isSecret = String(value).length >= MIN_FREE_LENGTH && this.#knows(String(value))
      return isSecret ? MASK : (this.parent?.data(value) ?? value)
    }
    if (Array.isArray(value)) return value.map((item) => this.data(item))
    if (!isRecord(value) || ArrayBuffer.isView(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.data(item)]))
  }

  error({ message, remedy, target, ...rest }: ErrorData): ErrorData {
    return { ...rest, message: this.text(message), remedy: this.text(remedy), target: target && this.text(target) }
  }

  #knows(text: string): boolean {
    return this.#secrets.some((secret) => secret.text === text)
  }
}
