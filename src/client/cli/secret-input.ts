import { createInterface } from 'node:readline/promises'
import { isRecord } from '../../shared/dotted-paths'
import { UsageError } from './command-line'
import { readText } from './read-input'

/** Without an output, the line editor echoes nothing. */
export async function askUnseen(prompt: string): Promise<string> {
  const lines = createInterface({ input: process.stdin, terminal: true, historySize: 0 })
  process.stderr.write(prompt)
  try {
    const { value = '' } = await lines[Symbol.asyncIterator]().next()
    return value
  } finally {
    lines.close()
    process.stderr.write('\n')
  }
}

/** Gives the arguments of `secret set` or `model key` their value, which no command line may hold: others can see those. */
export async function withSecretValue(input: unknown): Promise<unknown> {
  if (!isRecord(input)) return input
  const remedy = 'Type it when asked, or pipe it in.'
  if ('value' in input) throw new UsageError("A secret on the command line stays in the shell's history.", remedy)
  const value = process.stdin.isTTY
    ? await askUnseen(`${input.name ? `Value of ${String(input.name)}` : 'Key'} (it is not shown): `)
    : (await readText('-')).replace(/(?<![\r\n])[\r\n]+$/, '')
  if (!value) throw new UsageError('No value was given, so nothing was saved.', remedy)
  return { ...input, value }
}
