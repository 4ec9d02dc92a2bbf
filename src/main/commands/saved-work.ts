import { HandError } from '../../shared/errors'
import type { Authority } from '../../shared/gate'
import type { Spaces } from '../browser/spaces'
import { identityOf } from '../gate/delegation'
import { Job } from '../gate/job'
import { type CallContext, SILENT } from './call'
import { Cursor } from './cursor'

export type SavedContext = CallContext & Disposable
export type Occasion = Pick<CallContext, 'signal'> & Partial<Pick<CallContext, 'reporter' | 'job' | 'onWait'>>

export function contextOf(spaces: Spaces, authority: Authority, occasion: Occasion): SavedContext {
  const space = spaces.byId(authority.spaceId)
  if (!space) {
    throw new HandError('invalid_input', `The Space of the ${authority.kind} "${authority.name}" has been deleted.`, {
      remedy: 'Save it again, in another Space.',
    })
  }
  const cursor = new Cursor(spaces, {
    caller: authority.maker.kind,
    spaceName: space.name,
    ownTabs: true,
    quiet: authority.kind === 'monitor',
  })
  cursor.enter(space)
  const job = new Job(occasion.job)
  return {
    ...identityOf(authority),
    cwd: authority.cwd,
    cursor,
    job,
    signal: occasion.signal,
    reporter: occasion.reporter ?? SILENT,
    onWait: occasion.onWait,
    [Symbol.dispose]() {
      cursor.release()
      job[Symbol.dispose]()
    },
  }
}
