// A step's arguments as JavaScript. Text only ever becomes a string literal.
import { type CommandName, specOf } from '../../../shared/commands/catalogue'
import { isRecord } from '../../../shared/dotted-paths'
import { isSecretReference } from '../../../shared/secrets'
import { isLasting } from '../../../shared/signs'
import { DATE_NAMES, PLACEHOLDER, unescapeBraces } from '../../../shared/steps'
import { isTypedArgument } from '../../runs/steps/typed-values'
import { misfit } from './misfit'

const IDENTIFIER = /^(?!__proto__$)[\p{ID_Start}_]\p{ID_Continue}*$/u

export const literal = (value: unknown): string =>
  JSON.stringify(value).replaceAll(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)

export const keyOf = (name: string): string => (IDENTIFIER.test(name) ? name : `[${literal(name)}]`)

export const valueNamed = (path: string): string =>
  ['values', ...path.split('.').map((name) => (IDENTIFIER.test(name) ? `.${name}` : `[${literal(name)}]`))].join('')

/** Keeps a value one value in the text that begins with `before`. */
type Quoting = (value: string, before: string) => string

const asText: Quoting = (value) => `text(${value})`
const inAddress: Quoting = (value, before) => (before ? `encodeURIComponent(text(${value}))` : `text(${value})`)
const atStart: Quoting = (value, before) => (before ? misfit('a value is a part of a path') : `text(${value})`)
const inScript: Quoting = () => misfit("a value is a part of the page's script")
const inSelector: Quoting = (value, before) => {
  if (/^(?:text|label)=(?!["'])/.test(before)) return `text(${value})`
  const isQuoted = /^(?!xpath=)[^"'\\]*(?:"[^"\\]*"[^"'\\]*)*"[^"\\]*$/.test(before)
  return isQuoted ? `quoted(${value})` : misfit('a value is a part of a selector, outside double quotes')
}

export function textOf(text: string, quoting: Quoting = asText, secrets?: ReadonlySet<string>): string {
  const parts: string[] = []
  let [end, hasSecret] = [0, false]
  for (const { 0: whole, 1: name = '', index } of text.matchAll(PLACEHOLDER)) {
    if (DATE_NAMES.some((date) => date === name)) misfit('it uses a date')
    const [, secret] = /^secret\.(.+)/.exec(name) ?? []
    if (secret && !secrets) misfit('it uses a secret for more than typing')
    const value = secret ? `{ secret: ${literal(secret)} }` : valueNamed(name)
    if (whole === text && quoting !== inScript) return `known(${value})`
    const isSecret = Boolean(secret ?? secrets?.has(name))
    hasSecret ||= isSecret
    if (index > end) parts.push(literal(unescapeBraces(text.slice(end, index))))
    parts.push(isSecret ? value : quoting(value, text.slice(0, index)))
    end = index + whole.length
  }
  if (end < text.length || end === 0) parts.push(literal(unescapeBraces(text.slice(end))))
  return hasSecret ? `{ join: [${parts.join(', ')}] }` : parts.join(' + ')
}

function dataOf(given: unknown, quoting: Quoting): string {
  if (typeof given === 'string') return textOf(given, quoting)
  if (Array.isArray(given)) return `[${given.map((item) => dataOf(item, quoting)).join(', ')}]`
  if (!isRecord(given)) return literal(given)
  const known = Object.entries(given).filter(([, value]) => value !== undefined)
  return `{ ${known.map(([name, value]) => `${keyOf(name)}: ${dataOf(value, quoting)}`).join(', ')} }`
}

/** `secrets` are the parameters that may stand for one. */
export function argumentOf(action: CommandName, name: string, given: unknown, secrets: ReadonlySet<string>): string {
  if (isTypedArgument(action, name)) return typeof given === 'string' ? textOf(given, asText, secrets) : literal(given)
  if (name !== 'fields' && isSecretReference(given)) misfit('it uses a secret for more than typing')
  if (isLasting(given)) return dataOf(given, asText)
  if (name === 'source') return dataOf(given, inScript)
  if (name === 'url') return dataOf(given, inAddress)
  if (specOf(action).paths?.[name]) return dataOf(given, atStart)
  return dataOf(given, ['target', 'from', 'to', 'itemSelector', 'fields'].includes(name) ? inSelector : asText)
}
