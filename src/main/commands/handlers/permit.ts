import { Deadline } from '../../../shared/deadline'
import type { Picture } from '../../../shared/gate'
import type { Box } from '../../../shared/geometry'
import type { ActionRules } from '../../browser/actions/consent'
import type { Page } from '../../browser/page'
import { screenshot } from '../../browser/screenshot'
import type { Call } from '../call'
import type { Approvals } from '../../gate/approvals'

/** The person is asked without a picture rather than not at all. */
const PICTURE_SECONDS = 3

async function pictureOf(page: Page, box: Box, signal: AbortSignal): Promise<Picture | undefined> {
  using deadline = new Deadline(PICTURE_SECONDS, signal)
  const taken = await screenshot(page, { format: 'jpeg' }, deadline).catch(() => undefined)
  if (!taken) return undefined
  const { bytes, width, height } = taken
  return { dataUrl: `data:image/jpeg;base64,${Buffer.from(bytes).toString('base64')}`, width, height, box }
}

/** Puts a call's risky acts to the person. The site is the one in the address bar, whichever frame holds the control. */
export const permitting =
  (approvals: Approvals, call: Call): ActionRules['permit'] =>
  ({ risk, name }, page, locate) => {
    const { url } = page
    const ask = { kind: 'act', risk, control: name, site: URL.parse(url)?.host || url.slice(0, 200), url } as const
    return approvals.ask(call, ask, locate && (async () => pictureOf(page, await locate(), call.deadline.signal)))
  }
