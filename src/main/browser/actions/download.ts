import { createReadStream } from 'node:fs'
import { rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { ArgsOf, ResultOf } from '../../../shared/commands/catalogue'
import { NAVIGATION_TIMEOUT } from '../../../shared/commands/define'
import type { Deadline } from '../../../shared/deadline'
import { HandError } from '../../../shared/errors'
import { safeName, writeNew } from '../../files/write'
import type { Download } from '../backend'
import { unawaited } from '../cdp'
import type { Page } from '../page'
import { spell } from '../targets'
import { act } from './action'
import { click } from './click'
import type { ActionRules } from './consent'

const PROGRESS_CHECK_MS = 1000

type Saved = ResultOf<'download'>

async function start(
  page: Page,
  { target }: ArgsOf<'download'>,
  deadline: Deadline,
  rules: ActionRules,
): Promise<Download> {
  deadline.onEnd(page.host.downloadDocuments())
  const { effects, action } = await act(page, deadline, (clicking) => click(clicking, target), rules)
  const { aftermath } = action
  if (aftermath.download) return aftermath.download
  deadline.check()

  const { url, status = 200 } = effects.navigated ?? {
    ...effects.newTab,
    status: aftermath.popup?.page?.navigation.statusOf(),
  }
  const led = url ? ` It led to ${url.slice(0, 200)}${status >= 400 ? `, which answered ${status}` : ''}.` : ''
  const none = `${spell(target)} was clicked, but no download began.${led}`
  const remedy = 'Take a snapshot to see what the click did. The login may have lapsed.'
  if (status >= 400) throw new HandError('navigation_failed', none, { remedy })
  // A file that the page made and shows never passes the network.
  if (url?.startsWith('blob:')) (aftermath.popup?.page ?? page).host.download(url)
  deadline.waitingFor('the download')
  deadline.blockedBy(new HandError('timeout', none, { remedy }))
  const [download] = await deadline.race(aftermath.events.next('download'))
  return download
}

async function existing(folder: string, name: string): Promise<Saved | undefined> {
  const path = join(folder, safeName(name))
  const info = await stat(path).catch(() => undefined)
  return info?.isFile() ? { path, bytes: info.size, skipped: true } : undefined
}

/** Without a stated timeout, a transfer may take as long as it keeps going. */
async function finish(download: Download, deadline: Deadline): Promise<number> {
  deadline.waitingFor(`the download of ${download.name} to finish`)
  for (let seen = -1; ;) {
    if (download.receivedBytes() > seen) deadline.renewDefault(NAVIGATION_TIMEOUT)
    seen = download.receivedBytes()
    const bytes = await deadline.within(PROGRESS_CHECK_MS, download.finished)
    if (bytes !== undefined) return bytes
  }
}

export async function download(
  page: Page,
  args: ArgsOf<'download'>,
  deadline: Deadline,
  rules: ActionRules = {},
): Promise<Saved> {
  const { folder, name, skipExisting } = args
  const known = skipExisting && name !== undefined && (await existing(folder, name))
  if (known) return known
  const started = await start(page, args, deadline, rules)
  try {
    const kept = skipExisting && (await existing(folder, name ?? started.name))
    if (kept) return kept
    const bytes = await finish(started, deadline)
    return { path: await writeNew(folder, name ?? started.name, createReadStream(started.path)), bytes }
  } finally {
    started.cancel()
    unawaited(rm(dirname(started.path), { recursive: true, force: true }))
  }
}
