import { isAbsolute, resolve } from 'node:path'
import { isText } from '../../../shared/dotted-paths'
import { HandError } from '../../../shared/errors'
import type { TaskParameter } from '../../../shared/saved-tasks'
import type { Footprint } from '../../commands/trail'
import { type Chooser, type Example, Examples, isDistinct } from './examples'

export type Params = Record<string, string | number | boolean | string[]>

const simplified = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '')

const byName: Chooser = (twins, hint) => {
  const named = twins.filter(({ name }) => simplified(hint).includes(simplified(name)))
  if (named[0] && named.length === 1) return named[0]
  const names = twins.map(({ name }) => name).join(' and ')
  throw new HandError(
    'invalid_input',
    `${names} have the same value, so there is no telling which was entered where.`,
    {
      field: 'params',
      remedy: 'Do it with a different value for each, or name them as their fields are named.',
    },
  )
}

export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`
  return name
}

/** What stands for a value that is no text, where that is given as a whole. */
export const spelled = (value: unknown): string => `\0${JSON.stringify(value)}`

/** The parameters of a task that is made from a trail: those that were named, and one for each password. */
export class Parameters {
  readonly examples: Examples
  /** The named values that may stand in a target's signs. */
  readonly texts: Record<string, string> = {}
  readonly #all = new Map<string, TaskParameter>()
  readonly #named: string[]

  constructor(params: Params, prints: readonly Footprint[], cwd: string) {
    const passwords = new Set(prints.flatMap((print) => print.passwords ?? []))
    const pathsIn = (key: string) => new Set(prints.flatMap(({ args }) => [args[key] ?? []].flat()))
    const [files, folders] = [pathsIn('paths'), pathsIn('folder')]
    const entered = new Set(
      prints.flatMap(({ action, args }) => (action === 'waitForText' ? [] : [args.text, args.labelOrValue].flat())),
    )
    const examples = Object.entries(params).map(([name, given]): Example => {
      if (!isText(given) && typeof given !== 'number') {
        this.#all.set(name, { name, type: Array.isArray(given) ? 'json' : 'boolean', default: given })
        return { name, value: spelled(given) }
      }
      const text = String(given)
      if (passwords.delete(text)) return this.#secret(name, text)
      const path = isAbsolute(text) ? text : resolve(cwd, text)
      const pathType = text !== '' && (files.has(path) ? 'file' : folders.has(path) && 'folder')
      const type = pathType || (/^https?:\/\/\S+$/.test(text) ? 'url' : text.includes('\n') ? 'textarea' : 'text')
      const value = pathType ? path : text
      this.#all.set(name, { name, type, default: value })
      const isOnlyEntered = !isDistinct(value) && entered.has(value)
      if (!isOnlyEntered) this.texts[name] = value
      return { name, value, isOnlyEntered }
    })
    for (const password of passwords) examples.push(this.#secret(freeName('password', this.#all), password))
    this.#named = Object.keys(params)
    this.examples = new Examples(examples, byName)
  }

  has(name: string): boolean {
    return this.#all.has(name)
  }

  /** Those that `steps` use. A named one that they don't use would be ignored in each run, so that throws. */
  usedIn(steps: unknown): TaskParameter[] {
    const json = JSON.stringify(steps)
    const isUsed = (name: string): boolean => json.includes(`{{${name}}}`)
    const unused = this.#named.find((name) => !isUsed(name))
    if (unused === undefined) return [...this.#all.values()].filter(({ name }) => isUsed(name))
    throw new HandError('invalid_input', `params.${unused}: its value was not typed, chosen, opened or acted on.`, {
      field: `params.${unused}`,
      remedy: 'Give each parameter the very value that was used, and call saveAsTemplate again.',
    })
  }

  #secret(name: string, value: string): Example {
    this.#all.set(name, { name, type: 'secret' })
    return { name, value, isSecret: true }
  }
}
