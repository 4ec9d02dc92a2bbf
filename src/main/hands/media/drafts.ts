import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { afterDeath } from '../../files/after-death'
import { checkWritable, fileError, writeNew } from '../../files/write'

export interface Scratch extends Disposable {
  path: string
}

/** What is at the path is deleted on disposal, or if the app ends first. */
function scratch(path: string): Scratch {
  // The program that writes there is given a second to die.
  const dismiss = afterDeath('sleep 1; rm -rf -- "$1"', path)
  const remove = (): void => {
    dismiss()
    process.off('exit', remove)
    rmSync(path, { recursive: true, force: true, maxRetries: 3 })
  }
  process.on('exit', remove)
  return { path, [Symbol.dispose]: remove }
}

export const scratchFolder = (): Scratch => scratch(mkdtempSync(join(tmpdir(), 'browser-hand-media-')))

export interface Destination {
  path: string
  /** Nobody chose the name, so it is numbered if it is taken. */
  isNew?: boolean
}

/** Has `make` write a file under another name, and puts it in its place only if that succeeds. */
export async function writeByDraft<Made>(
  { path, isNew }: Destination,
  make: (draft: string) => Promise<Made>,
): Promise<Made & { path: string }> {
  await checkWritable(path)
  using draft = scratch(join(dirname(path), `.${randomUUID()}.part`))
  const made = await make(draft.path).catch((error: unknown) => Promise.reject(fileError(error, 'write', path)))
  const final = isNew ? await writeNew(dirname(path), basename(path), '') : path
  await rename(draft.path, final).catch((error: unknown) => Promise.reject(fileError(error, 'write', final)))
  return { ...made, path: final }
}
