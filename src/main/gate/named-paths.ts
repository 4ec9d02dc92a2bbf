import { dirname, resolve, sep } from 'node:path'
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

const withFolders = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withFolders(dirname(path))]

interface Collected {
  plain: Set<string>
  patterns: string[]
}

/** The files and folders that an input names. They are worked out only when a command touches a file. */
export class NamedPaths {
  #paths: Collected | undefined

  constructor(
    private readonly input: unknown,
    /** What its relative paths are relative to. */
    readonly base: string,
  ) {}

  /** Whether an absolute path is one of them or lies inside one, and no link leads out of that. */
  has(path: string): boolean {
    const { plain, patterns } = (this.#paths ??= this.#collect())
    const candidates = [...withFolders(path).filter((each) => plain.has(each)), ...patterns]
    return candidates.some((named) => covers(named, path) && covers(realPath(named), realPath(path)))
  }

  /** Whether the input holds this very address. */
  hasAddress({ href }: URL): boolean {
    return textsIn(this.input).some(([, text]) => URL.parse(text)?.href === href)
  }

  #collect(): Collected {
    const absolute = (text: string): string => resolve(this.base, text)
    return {
      plain: new Set(Array.from(textsIn(this.input), ([, text]) => absolute(text))),
      // Any other text with a placeholder would stand for a whole folder.
      patterns: evidentPaths(this.input)
        .filter((text) => PLACEHOLDER.test(text))
        .map(absolute),
    }
  }
}
