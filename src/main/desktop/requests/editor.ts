import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { RequestHandlers } from '../../../shared/ipc'
import { writeWhole } from '../../files/write'
import type { Scene } from './scene'

export function editorRequests({ home }: Scene) {
  const drafts = join(home.root, 'task-drafts.json')
  let writing: Promise<unknown> = Promise.resolve()
  return {
    readDrafts: () => readFile(drafts, 'utf8').catch(() => undefined),
    async writeDrafts({ text }) {
      const write = () => writeWhole(drafts, text, 0o600)
      await (writing = writing.then(write, write))
    },
  } satisfies Partial<RequestHandlers>
}
