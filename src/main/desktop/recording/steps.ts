import { isText, mapLeaves } from '../../../shared/dotted-paths'
import type { Act } from '../../../shared/recording'
import type { LastingTarget, Signs } from '../../../shared/signs'
import { escapeBraces, type TaskStep } from '../../../shared/task-steps'
import type { Frame } from '../../browser/frame'
import { lastingIn } from '../../browser/lasting/frames'
import type { Entry } from './draft'

/** What a page or a person wrote must not be taken for a placeholder. */
export const literal = <Step extends TaskStep>(step: Step): Step => mapLeaves(step, isText, escapeBraces) as Step

/** An empty frame belongs to the site around it. */
const siteOf = (frame: Frame): string =>
  frame
    .lineage()
    .map(({ url }) => URL.parse(url)?.host)
    .find(Boolean) ?? ''

export function entryOf(act: Act, frame: Frame): Entry {
  const targetOf = (signs: Signs): LastingTarget => lastingIn(frame, signs)
  if (act.action === 'pressKey') return { step: act }
  const { action } = act
  const target = targetOf(act.on)
  if (act.action === 'dragAndDrop') return { step: literal({ action, from: target, to: targetOf(act.to) }) }
  if (act.action === 'setChecked') return { step: literal({ action, target, on: act.checked }) }
  if (act.action === 'fillInput') {
    const password = act.isPassword && act.text ? { value: act.text, site: siteOf(frame) } : undefined
    return { step: literal({ action, target, text: password ? '' : act.text }), password }
  }
  const { on: _, ...rest } = act
  return { step: literal({ ...rest, target }) }
}

/** An address as a step may hold it. */
export function publicAddress(url: URL): string {
  url.username = url.password = ''
  return url.href
}
