// Runs the examples of a page of the manual as they are written, with its sites moved to loopback.
import { execFile } from 'node:child_process'
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import type { Hand } from '../support/hand.ts'
import { NODE, ROOT } from '../support/runtime.ts'

const SITES = /https:\/\/(?:[a-z]+\.example|example\.com)|http:\/\/localhost:3000/g
const RUNNABLE = new Set(['sh', 'js', 'ts'])
/** `first_id COMMAND…` gives the first id that a command of `hand` lists. */
const PRELUDE = `set -e
first_id() { hand --json "$@" | node -p 'JSON.parse(/"id": *("[^"]+")/.exec(fs.readFileSync(0, "utf8"))[1])'; }\n`

interface Block {
  language: string
  code: string
}

function blocksOf(page: string): Block[] {
  const fenced = readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w*)\r?\n(.*?)^```/gms)
  return Array.from(fenced, ([, language = '', code = '']) => ({ language, code }))
}

export const pagesWithExamples = (): string[] =>
  globSync(['README*.md', 'docs/**/*.md'], { cwd: ROOT })
    .map((page) => page.replaceAll('\\', '/'))
    .filter((page) => blocksOf(page).some(({ language }) => RUNNABLE.has(language)))

/** What stands for what in an example: an `ID`, or a part that would reach past loopback. */
type Stands = Record<string, string>

export class Manual {
  readonly #blocks: Block[]
  readonly #unused: Set<Block>

  constructor(
    page: string,
    readonly hand: Hand,
    readonly base: string,
    readonly folder: string,
  ) {
    this.#blocks = blocksOf(page)
    this.#unused = new Set(this.#blocks.filter(({ language }) => RUNNABLE.has(language)))
    const bin = `#!/bin/sh\nexec "${NODE}" "${join(ROOT, 'out/client/hand.cjs')}" "$@"\n`
    this.write('.bin/hand', bin, 0o755)
  }

  /** The examples that were neither run nor left out. */
  get unused(): string[] {
    return Array.from(this.#unused, ({ code }) => code)
  }

  /** The first block that holds these words. */
  block(words: string, stands: Stands = {}): string {
    const block = this.#blocks.find(({ code }) => code.includes(words))
    if (!block) throw new Error(`No example holds ${words}`)
    this.#unused.delete(block)
    const filled = Object.entries(stands).reduce((code, [from, to]) => code.replaceAll(from, () => to), block.code)
    return filled.replace(SITES, this.base)
  }

  /** Leaves out examples that need more than this machine, or that another test runs. */
  leave(...wordsOfEach: string[]): void {
    for (const words of wordsOfEach) this.block(words)
  }

  /** Runs a shell example, and gives what it printed. Any command that fails ends it. */
  sh(words: string, stands?: Stands): Promise<string> {
    return this.shell(this.block(words, stands))
  }

  js(words: string, stands?: Stands): Promise<string> {
    return this.hand.must(['run', '-'], { stdin: this.block(words, stands), cwd: this.folder })
  }

  async shell(commands: string): Promise<string> {
    const { folder, hand } = this
    const env = {
      ...process.env,
      PATH: [join(folder, '.bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: folder,
      CLAUDE_CONFIG_DIR: '',
      CODEX_HOME: '',
      BROWSER_HAND_HOME: hand.home,
      BROWSER_HAND_SPACE: hand.space,
    }
    const running = promisify(execFile)('bash', ['-c', PRELUDE + commands], { cwd: folder, env })
    running.child.stdin?.end()
    return (await running).stdout
  }

  write(path: string, content: string | Uint8Array, mode?: number): void {
    const file = resolve(this.folder, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content, { mode })
  }

  read(path: string): string {
    return readFileSync(resolve(this.folder, path), 'utf8')
  }
}
