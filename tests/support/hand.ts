import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import project from '../../package.json' with { type: 'json' }
import { Connection } from '../../src/client/connection.ts'
import { NODE, ROOT } from './runtime.ts'

const BIN = join(ROOT, 'out/client/hand.cjs')

export interface CliOptions {
  stdin?: string | Buffer
  cwd?: string
  env?: NodeJS.ProcessEnv
  /** Given as `--space`. */
  space?: string
  /** Given as `--input`, in JSON. */
  input?: unknown
}

export interface CliResult {
  code: number | null
  stdout: string
  stderr: string
}

export const scratchFolder = (): string => realpathSync(mkdtempSync(join(tmpdir(), 'hand-')))

export const removeFolder = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 10 })

/** The built `hand` command, pointed at one home. */
export class Hand {
  /** `space` is where commands work unless they name another. `command` starts another copy of `hand`. */
  constructor(
    readonly home: string = scratchFolder(),
    readonly space?: string,
    readonly command: readonly [string, ...string[]] = [NODE, BIN],
  ) {}

  /** For a test that watches or kills the command while it runs. */
  spawn(args: string[], { stdin = '', cwd, env, space, input }: CliOptions = {}): ChildProcessWithoutNullStreams {
    const options = [
      ...(space ? ['--space', space] : []),
      ...(input === undefined ? [] : ['--input', JSON.stringify(input)]),
    ]
    const [program, ...first] = this.command
    const child = spawn(program, [...first, ...options, ...args], {
      cwd,
      env: { ...process.env, BROWSER_HAND_HOME: this.home, BROWSER_HAND_SPACE: this.space, ...env },
    })
    child.stdin.on('error', () => {}).end(stdin)
    return child
  }

  async cli(args: string[], options?: CliOptions): Promise<CliResult> {
    const child = this.spawn(args, options)
    const exit = new Promise<number | null>((resolve) => child.once('close', resolve))
    const [code, stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)])
    return { code, stdout, stderr }
  }

  /** What a command prints. It throws if the command fails. */
  async must(args: string[], options?: CliOptions): Promise<string> {
    const { code, stdout, stderr } = await this.cli(args, options)
    if (code !== 0) throw new Error(`hand ${args.slice(0, 2).join(' ')} exited with ${code}: ${stderr}`)
    return stdout
  }

  async json<Result = unknown>(args: string[], options?: CliOptions): Promise<Result> {
    return JSON.parse(await this.must(['--json', ...args], options))
  }

  /** Runs the body of a script, and gives what it returns. */
  async run<Result = unknown>(body: string, options?: CliOptions): Promise<Result> {
    const stdin = `cliLog(JSON.stringify((await (async () => {${body}\n})()) ?? null))`
    const lines = (await this.must(['run', '-'], { ...options, stdin })).trimEnd().split('\n')
    return JSON.parse(lines.at(-1) ?? '')
  }

  /** A line to the app, which costs no process. */
  async connect(caller: 'terminal' | 'agent' = 'terminal'): Promise<Connection> {
    const connection = await Connection.open(this.home)
    if (!connection) throw new Error('The app is not running.')
    await connection.request('hello', { version: project.version, caller, cwd: this.home, space: this.space })
    return connection
  }

  async start(flags: string[] = ['--approve=all']): Promise<this> {
    await this.must(['start', '--headless', ...flags])
    return this
  }

  async stop(): Promise<void> {
    await this.must(['stop'])
  }

  /** Ends the app as a power cut would. */
  async kill(): Promise<void> {
    const { pid } = await this.json<{ pid: number }>(['status'])
    process.kill(pid, 'SIGKILL')
    while ((await this.cli(['status'])).code === 0);
  }

  /** Stops the app and deletes its home. */
  async dispose(): Promise<void> {
    await this.stop()
    removeFolder(this.home)
  }
}
