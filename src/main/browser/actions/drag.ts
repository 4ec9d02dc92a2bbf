import type { Target } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import type { Point } from '../../../shared/geometry'
import type { Trigger } from '../../../shared/triggers'
import { unawaited } from '../cdp'
import { Refused } from '../refused'
import { withTarget } from '../targets'
import type { Action } from './action'
import { type Aim, aim } from './aim'
import { checkLanded, hoverOn } from './click'
import { Mouse } from './mouse'

/** Further than libraries and the browser let a press move and still be a click. */
const NUDGE = 12
const MOVES = 6

const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
})

/** Its name counts as a button's does, because a release on the control that was pressed is a click. */
const asDropZone = (trigger: Trigger): Trigger => ({
  ...trigger,
  role: 'drop',
  others: trigger.others?.map(asDropZone),
})

export async function dragAndDrop(action: Action, from: Target, to: Target): Promise<void> {
  const { page, deadline } = action
  const mouse = new Mouse(page.cdp)
  // Before anything is picked up, the place to drop it has to be there and uncovered.
  const goal = await withTarget(page, to, deadline, async (located, tries) => {
    const aimed = await aim(action, located, 'hover', tries)
    await action.consent.toSetOff(aimed.document, aimed.trigger && asDropZone(aimed.trigger))
    return aimed
  })
  action.subject = undefined

  const source = await withTarget(page, from, deadline, async (located, tries) => {
    const aimed = await aim(action, located, 'click', tries)
    await hoverOn(action, aimed)
    const press = await action.guarded(aimed.document, 'drag', aimed.node, async () => {
      await mouse.press(aimed.point)
      if ((await aimed.document.ask('settle')).landing === 'missed') await mouse.release(aimed.point)
    })
    if (press.landing !== 'pressed') checkLanded(aimed, press)
    return aimed
  })

  let at = source.point
  const moveTo = async (point: Point): Promise<void> => {
    deadline.check()
    deadline.waitingFor('the page to follow the drag')
    await deadline.race(mouse.drag((at = point)))
    // A large canvas may take seconds to draw each move.
    deadline.renewDefault(10)
  }
  const aimAtGoal = (): Promise<Aim> =>
    withTarget(page, to, deadline, ({ document, locator }, tries) =>
      aim(
        action,
        {
          document,
          locator: 'selector' in locator && !goal.document.gone && tries === 0 ? { node: goal.node } : locator,
        },
        'drop',
        0,
      ),
    )
  action.done = false
  try {
    const lift = await action.guarded(source.document, 'lift', source.node, async () => {
      const first = source.point
      const heading = goal.scrolled || source.scrolled ? { x: first.x + NUDGE, y: first.y } : goal.point
      const share = Math.min(1, NUDGE / Math.hypot(heading.x - first.x, heading.y - first.y))
      for (const part of [0.5, 1]) await moveTo(between(first, heading, share * part))
    })
    action.done = false
    const { document, node, point, label } = await aimAtGoal()
    const start = at
    for (let move = 1; move <= MOVES; move++) await moveTo(between(start, point, move / MOVES))
    // A drop zone accepts only in its second event.
    await moveTo(point)
    const drop = await action.guarded(document, 'drop', node, () =>
      mouse.release(point).then(() => document.ask('painted')),
    )
    const isNative = lift.landing === 'landed'
    if (isNative && drop.landing !== 'landed')
      throw new HandError('not_actionable', `${label} did not accept the drop of ${source.label}.`)
    action.done = true
  } catch (error) {
    // Letting go where it was picked up changes the least.
    unawaited(page.cdp.send('Input.cancelDragging'), mouse.drag(source.point), mouse.release(source.point, 0))
    throw error instanceof Refused ? new HandError(error.code, error.message) : error
  }
}
