import type { Point } from '../../../shared/geometry'
import type { Aimed, Alignment, Intent, NextStep } from '../../../shared/in-page/agent'
import { ownerOf } from '../discovery'
import type { PageDocument } from '../document'
import { type Placement, placementOf } from '../frame-geometry'
import { Refused } from '../refused'
import type { Located } from '../targets'
import type { Action } from './action'
import { Mouse } from './mouse'

const ALIGNMENTS: Alignment[] = ['center', 'end', 'start']

/** An element that is ready for input, with its point in the page's viewport. */
export interface Aim extends Aimed {
  document: PageDocument
  placement: Placement
}

/** Checks the point in each document around the element's, and gives it in the page's viewport. */
async function place(document: PageDocument, aimed: Aimed, intent: Intent, scroll?: Alignment): Promise<Aim> {
  const frames = document.frame.lineage()
  // Frames in other processes hear of a scroll one after the other.
  if (scroll || aimed.scrolled) {
    for (const { parent, cdp } of frames)
      if (parent && parent.cdp !== cdp) await (await parent.document()).ask('painted')
  }
  const placement = await placementOf(document.frame)
  const point = placement.toPage(aimed.point)
  const checks = frames.map(async (frame) => {
    if (!frame.parent || intent === 'drop') return
    const [around, outer] = await Promise.all([frame.parent.document(), placementOf(frame.parent), ownerOf(frame)])
    await around.ask('reachFrame', frame.id, outer.toFrame(point))
  })
  await Promise.all(checks)
  return { ...aimed, document, placement, point, box: placement.boxInPage(aimed.box) }
}

/**
 * Refuses unless the element is visible, enabled, still, and what the pointer would hit through all frames. Where no
 * frame has to be checked, `next` is done in the same round trip.
 */
export async function aim(
  action: Action,
  located: Located,
  intent: Intent,
  tries: number,
  next?: NextStep,
): Promise<Aim> {
  const { page, deadline } = action
  const { document, locator } = located
  const { frame } = document
  // Only the documents around a frame know that it is out of view, and only its own can scroll to the element.
  const scroll =
    frame.parent && tries > 0 && !('point' in locator) ? ALIGNMENTS[(tries - 1) % ALIGNMENTS.length] : undefined
  try {
    const asking =
      next && !frame.parent
        ? document.ask('aimAnd', next, locator, intent, page.clipboard.content)
        : document.ask('aim', locator, intent, scroll)
    const aimed = await place(document, await asking, intent, scroll)
    action.subject ??= aimed.label
    located.signs = aimed.signs
    page.events.emit('aimed', aimed.box)
    return aimed
  } catch (error) {
    const hoverAt: Point | undefined = error instanceof Refused && tries === 1 ? error.refusal.hoverAt : undefined
    deadline.check()
    // A tooltip or a menu may only be there because of where the pointer was left.
    if (hoverAt) await new Mouse(page.cdp).move((await placementOf(frame)).toPage(hoverAt))
    throw error
  }
}
