import type { Modifier, MouseButton } from '../../../shared/commands/act'
import type { Target } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import type { Gesture, Outcome } from '../../../shared/in-page/agent'
import { unawaited } from '../cdp'
import { DocumentGone, Refused, unlessGone } from '../refused'
import { spell, withTarget } from '../targets'
import type { Action } from './action'
import { type Aim, aim } from './aim'
import { bitsOf, Keyboard } from './keyboard'
import { keyOf } from './keys'
import { Mouse } from './mouse'

export interface ClickOptions {
  button?: MouseButton
  modifiers?: Modifier[]
  twice?: boolean
}

const gestureOf = ({ twice }: ClickOptions): Gesture => (twice ? 'doubleClick' : 'click')

const missed = ({ label }: Aim, { taker }: Outcome): Refused =>
  new Refused({
    code: 'not_actionable',
    message: `The pointer would have hit ${taker ?? 'something else'} in place of ${label}.`,
  })

/** Moves the pointer onto an element, and refuses unless the element saw it. */
export async function hoverOn(action: Action, aimed: Aim): Promise<void> {
  const { done } = action
  const outcome = await action.guarded(aimed.document, 'hover', aimed.node, () =>
    new Mouse(action.page.cdp).move(aimed.point),
  )
  action.done = done
  if (outcome.landing !== 'landed') throw missed(aimed, outcome)
}

export function checkLanded(aimed: Aim, outcome: Outcome): void {
  const { landing, taker = 'something else' } = outcome
  if (landing === 'missed') throw missed(aimed, outcome)
  if (landing === 'unseen' && aimed.document.gone) throw new DocumentGone()
  if (landing === 'landed') return
  if (landing === 'halved') {
    throw new HandError('not_actionable', `${aimed.label} was clicked only once: ${taker} then took its place.`, {
      remedy: 'Take a snapshot to see what the first click did.',
    })
  }
  const why =
    landing === 'unseen'
      ? 'the page did not pass the press on to it'
      : `it was pressed, but no click followed: the release went to ${taker}`
  throw new HandError('not_actionable', `${aimed.label} was not clicked: ${why}.`, {
    remedy: 'Take a snapshot to see what the page did, before you try again.',
  })
}

/** Refuses if the press would have gone elsewhere, in which case the page saw none of it. */
export async function clickOn(action: Action, aimed: Aim, options: ClickOptions = {}): Promise<void> {
  const { button, modifiers = [], twice } = options
  const { cdp } = action.page
  const { document, node, point, placement } = aimed
  const held = modifiers.map(keyOf)
  const mouse = new Mouse(cdp, button, bitsOf(held))
  let { armed } = aimed
  const consenting = button === 'right' ? undefined : action.consent.toSetOff(document, aimed.trigger)
  if (consenting) {
    // The guard would swallow what a person does in the page meanwhile.
    if (armed) unawaited(document.ask('disarm'))
    armed = undefined
    await consenting
  }
  // The browser routes input to other processes by the last frame drawn, and no guard of ours is in a wrong one.
  if (document.frame.localRoot.parent) await hoverOn(action, aimed)

  const send = async (): Promise<unknown> => {
    const pressing = Promise.all([mouse.move(point), mouse.press(point)])
    const moved = aimed.mayShift ? await pressing.then(() => document.ask('follow').catch(unlessGone)) : undefined
    const end = moved ? placement.toPage(moved) : point
    return Promise.all([pressing, mouse.release(end), twice && mouse.press(end, 2), twice && mouse.release(end, 2)])
  }
  armed ??= await document.ask('arm', gestureOf(options), node, action.page.clipboard.content)
  const landsLast = (button ?? 'left') === 'left' && held.length === 0
  checkLanded(aimed, await action.underGuard(document, armed, () => new Keyboard(cdp).holding(held, send), landsLast))
}

export function click(action: Action, target: Target, options: ClickOptions = {}): Promise<void> {
  return withTarget(
    action.page,
    target,
    action.deadline,
    async (located, tries) =>
      clickOn(action, await aim(action, located, 'click', tries, { gesture: gestureOf(options) }), options),
    { waitingFor: `${spell(target)} to take a click` },
  )
}

export async function hover(action: Action, target: Target): Promise<void> {
  await withTarget(action.page, target, action.deadline, async (located, tries) => {
    await hoverOn(action, await aim(action, located, 'hover', tries))
  })
  action.done = true
}
