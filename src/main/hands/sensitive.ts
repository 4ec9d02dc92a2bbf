import { createHash } from 'node:crypto'
import { isRecord, isScalar, isText, mapLeaves, valueAt } from '../../shared/dotted-paths'
import { MASK } from '../../shared/runs'
import { isSecretReference } from '../../shared/secrets'
import type { Step } from '../../shared/steps'
import type { Parameter } from '../../shared/templates'
import type { CallContext } from '../commands/call'
import { Redactor } from '../gate/redactor'
import type { StepSecrets } from '../runs/steps/step-secrets'
import { typesLiteral } from '../runs/steps/typed-values'

/** Which parts of a Hand's input are, or may be, secret. */

type Input = Record<string, unknown>

export const NAMES_PASSWORD = /passw|pwd|密[码碼]/i

function rowsOf(input: Input, { name }: Parameter): Input[] {
  const rows = valueAt(input, name)
  return Array.isArray(rows) ? rows.filter(isRecord) : []
}

/** The dotted paths of what will be typed into a page. Only the page can tell which of it is a password. */
export function typedPaths(parameters: readonly Parameter[], input: Input): string[] {
  return parameters.flatMap((parameter) => {
    const { name, type } = parameter
    if (type === 'secret') return isSecretReference(valueAt(input, name)) ? [] : [name]
    return rowsOf(input, parameter).flatMap((row, index) => {
      if (type === 'fields') return isSecretReference(row.value) ? [] : [`${name}.${index}.value`]
      return type === 'steps' && typesLiteral(row as Step) ? [`${name}.${index}.text`] : []
    })
  })
}

/** The dotted paths of what is known to be a password, given as plain text, before any page is seen. */
function passwordPaths(parameters: readonly Parameter[], input: Input): string[] {
  const declared = parameters.flatMap((parameter) => {
    if (parameter.type === 'secret') return [parameter.name]
    return rowsOf(input, parameter).flatMap((row, index) => {
      if (!isText(row.target) || !NAMES_PASSWORD.test(row.target)) return []
      if (parameter.type === 'fields') return [`${parameter.name}.${index}.value`]
      return typesLiteral(row as Step) ? [`${parameter.name}.${index}.text`] : []
    })
  })
  // Where no input is declared, a key has to tell.
  const named: string[] = []
  if (parameters.length === 0)
    mapLeaves(
      input,
      isScalar,
      (_value, path) => NAMES_PASSWORD.test(path) && !path.endsWith('.secret') && named.push(path),
    )
  return [...declared, ...named].filter((path) => isScalar(valueAt(input, path)) && valueAt(input, path) !== '')
}

export const passwordsIn = (parameters: readonly Parameter[], input: Input): string[] =>
  passwordPaths(parameters, input).map((path) => String(valueAt(input, path)))

/** The input as a person is shown it for approval. */
export function withoutPasswords(parameters: readonly Parameter[], input: Input): unknown {
  const hidden = new Set(passwordPaths(parameters, input))
  return mapLeaves(input, isScalar, (value, path) => (hidden.has(path) ? MASK : value))
}

/** The input with its secret addresses filled in. It throws if any secret that it names is missing. */
export function withSecrets(
  parameters: readonly Parameter[],
  input: Input,
  secrets: StepSecrets,
  context: CallContext,
): Input {
  const filled = mapLeaves(input, isSecretReference, (reference, path) => {
    const type = parameters.find(({ name }) => `${path}.`.startsWith(`${name}.`))?.type
    if (type === 'url' || type === 'urls') return secrets.reveal(context, reference)
    // A column may be named "secret".
    if (type && ['typed', 'secret', 'secretName', 'fields'].includes(type)) secrets.check(reference.secret)
    return reference
  })
  return isRecord(filled) ? filled : input
}

/** The same for runs of one job. Nothing typed is part of it, since a password can be guessed from its hash. */
export function taskKey(job: readonly string[], input: Input, typed: readonly string[]): string {
  const hidden = new Set(typed)
  const redactor = new Redactor()
  const plain = mapLeaves(input, isScalar, (value, path) => (hidden.has(path) ? '' : redactor.data(value)))
  return createHash('sha256')
    .update(JSON.stringify([job, plain]))
    .digest('hex')
}
