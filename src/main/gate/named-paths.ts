import { resolve, sep } from 'node:path'
import { isInside, realPath } from './paths'

const MAX_PATH_CHARS = 4096
const MAX_DEPTH = 32
const PATH_KEY = /(?:path|folder|file|dir|directory)s?$/i
const NEVER_A_PATH = /^(?:target|from|to|text|source|url|.*selector)s?$/i
const LOOKS_LIKE_A_PATH = /^(?:\.{0,2}\/(?!\/)|[a-z]:\\)|^[^:]+\.(?:[ct]sv|xlsx?|jsonl?|txt|md|pdf|png|jpe?g|zip)$/i
const PLACEHOLDER = /\{\{[^{}]*\}\}/
const WORDLESS = /^[^\p{L}\p{N}]*$/u

/** Each text in some data that could name a file, with the key that it stands under. */
function* textsIn(data: unknown, key = '', depth = 0): Generator<[key: string, text: string]> {
  if (typeof data === 'string') {
    // A separator such as "/" or "." would otherwise name a whole disk or folder.
    const isMeant = data !== '' && (PATH_KEY.test(key) || !WORDLESS.test(data))
    if (isMeant && data.length <= MAX_PATH_CHARS && !/[\0\n]/.test(data)) yield [key, data]
  } else if (data instanceof Object && depth < MAX_DEPTH) {
    for (const [name, value] of Object.entries(data)) yield* textsIn(value, Array.isArray(data) ? key : name, depth + 1)
  }
}

/** The texts of a task that a person would take for paths. */
export function evidentPaths(task: unknown): string[] {
  const isEvident = ([key, text]: [string, string]): boolean =>
    PATH_KEY.test(key) || (!NEVER_A_PATH.test(key) && LOOKS_LIKE_A_PATH.test(text))
  return [...new Set([...textsIn(task)].filter(isEvident).map(([, text]) => text))]
}

/** A placeholder stands for any text. */
function covers(named: string, path: string): boolean {
  const [first = '', ...others] = named.split(PLACEHOLDER)
  if (others.length === 0) return isInside(named, path)
  if (!path.startsWith(first)) return false
  let at = first.length
  const last = others.pop() ?? ''
  for (const part of others) {
    if ((at = path.indexOf(part, at)) < 0) return false
    at += part.length
  }
  return `${path}${sep}`.includes(`${last}${sep}`, at)
}

/** The files and folders that an input names. They are worked out only when a command touches a file. */
export class NamedPaths {
  #paths: string[] | undefined

  constructor(
    private readonly input: unknown,
    /** What its relative paths are relative to. */
    readonly base: string,
  ) {}

  /** Whether an absolute path is one of them or lies inside one, and no link leads out of that. */
  has(path: string): boolean {
    this.#paths ??= [...new Set(Array.from(textsIn(this.input), ([, text]) => text))].map((text) =>
      resolve(this.base, text),
    )
    return this.#paths.some((named) => covers(named, path) && covers(realPath(named), realPath(path)))
  }
}
