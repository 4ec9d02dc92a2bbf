import { spawn } from 'node:child_process'
import type { Readable, Writable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { HandError } from '../../../shared/errors'
import { afterDeath } from '../../files/after-death'

const KEPT_CHARS = 4000

interface Options {
  signal: AbortSignal
  cwd?: string
  /** It could work on for long after the app was killed. */
  isLong?: boolean
}

interface Ending {
  isOk: boolean
  /** The end of its standard error. */
  complaints: string
}

export interface Program {
  stdin: Writable
  stdout: Readable
  /** Settles only once the process is gone, so that its files can be deleted. */
  ended: Promise<Ending>
}

/** Starts a program without a shell. It ends with the signal, and with the app. */
export function startProgram(path: string, args: string[], { signal, cwd, isLong }: Options): Program {
  signal.throwIfAborted()
  const child = spawn(path, args, { cwd, windowsHide: true })
  const kill = (): void => void child.kill('SIGKILL')
  signal.addEventListener('abort', kill)
  process.prependListener('exit', kill)
  if (isLong && child.pid) child.once('exit', afterDeath('kill -9 "$1"', String(child.pid)))
  let complaints = ''
  child.stderr.setEncoding('utf8').on('data', (more: string) => (complaints = (complaints + more).slice(-KEPT_CHARS)))
  // Its exit tells why it no longer reads.
  child.stdin.on('error', () => {})
  const ended = new Promise<Ending>((resolve, reject) => {
    child.on('error', ({ message }) => reject(new HandError('setup_needed', `Can't start ${path}: ${message}.`)))
    child.on('close', (code) => (signal.aborted ? reject(signal.reason) : resolve({ isOk: code === 0, complaints })))
  }).finally(() => {
    signal.removeEventListener('abort', kill)
    process.off('exit', kill)
  })
  return { stdin: child.stdin, stdout: child.stdout, ended }
}

export async function runProgram(path: string, args: string[], options: Options & { input?: string }) {
  const { stdin, stdout, ended } = startProgram(path, args, options)
  stdin.end(options.input)
  const [ending, output] = await Promise.all([ended, text(stdout)])
  return { ...ending, output }
}

export const lastLines = (complaints: string): string => complaints.trim().split(/\r?\n/).slice(-3).join(' ')
