import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { rm, stat } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path), hash)
  return hash.digest('hex')
}

/**
 * For a file that `writeNew` has just written. If it had to be numbered, and an earlier one of its name has the same
 * content, it is deleted and that one's path is given.
 */
export async function keepOnce(path: string): Promise<string> {
  const [, stem, number, extension] = /^(.*) \((\d+)\)(\.[^.\\/]*|)$/s.exec(path) ?? []
  if (!number) return path
  const { size } = await stat(path)
  let digest: string | undefined
  // A server may have put any number there.
  for (let copy = Math.min(Number(number) - 1, 10_000); copy > 0; copy--) {
    const earlier = copy === 1 ? `${stem}${extension}` : `${stem} (${copy})${extension}`
    const info = await stat(earlier).catch(() => undefined)
    if (!info?.isFile() || info.size !== size) continue
    if ((await digestOf(earlier)) !== (digest ??= await digestOf(path))) continue
    await rm(path)
    return earlier
  }
  return path
}
