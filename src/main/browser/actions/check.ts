import type { Target } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import { persist, Refused, unlessGone } from '../refused'
import { isSought, locate, spell, withTarget } from '../targets'
import type { Action } from './action'
import { type Aim, aim } from './aim'
import { clickOn } from './click'

/** A switch may ask its server before it moves. */
const CHANGE_PATIENCE_MS = 3000
/** A box that is partly checked may need two clicks. */
const MAX_CLICKS = 2

export async function setChecked(action: Action, target: Target, on: boolean): Promise<void> {
  const { page, deadline } = action
  const word = on ? 'on' : 'off'

  /** A list that is drawn anew leaves the clicked box behind, so a selector is asked again. */
  const stateNow = async ({ document, node }: Aim): Promise<boolean | 'mixed' | undefined> => {
    const isGone = (await document.ask('count', { node }, 'attached')) === 0
    if (!isGone || !isSought(target)) return (await document.ask('checked', { node })).on
    const again = await Promise.resolve(locate(page, target))
      .then(({ document: other, locator }) => other.ask('checked', locator))
      .catch(() => undefined)
    return (again ?? (await document.ask('checked', { node }))).on
  }

  for (let clicks = 0; clicks < MAX_CLICKS; clicks++) {
    const clicked = await withTarget(
      page,
      target,
      deadline,
      async (located, tries) => {
        const before = await located.document.ask('checked', located.locator)
        action.subject = before.label
        if (before.on === on) return undefined
        if (before.radio && !on)
          throw new Refused({
            code: 'not_actionable',
            message: 'A radio button goes off only when another is chosen.',
            final: true,
          })
        const aimed = await aim(action, located, 'check', tries)
        await clickOn(action, aimed)
        return { aimed, was: before.on }
      },
      { purpose: 'act' },
    )
    if (!clicked) return

    const clickedAt = performance.now()
    const stayed = `${clicked.aimed.label} was clicked, but did not turn ${word}.`
    deadline.waitingFor(`${spell(target)} to turn ${word}`)
    const state = await persist(deadline, async () => {
      await clicked.aimed.document.ask('secondThoughts').catch(unlessGone)
      const now = await stateNow(clicked.aimed).catch(unlessGone)
      if (now !== clicked.was) return now
      if (performance.now() - clickedAt > CHANGE_PATIENCE_MS && deadline.isDefault)
        throw new HandError('not_actionable', stayed)
      throw new Refused({ code: 'not_actionable', message: stayed })
    })
    if (state === on || state === undefined) return
  }
  throw new HandError('not_actionable', `${spell(target)} was clicked, but did not turn ${word}.`)
}
