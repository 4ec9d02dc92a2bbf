import type { Box } from '../../../shared/geometry'
import type { Trigger } from '../../../shared/page-agent'
import type { PageDocument } from '../document'
import { placementOf } from '../frame-geometry'
import type { Page } from '../page'
import { Refused } from '../refused'

/** A control that input is about to set off. A confirm dialog has the role `confirm`, its message as a name, and no box. */
export interface IntendedAct {
  role: string
  names: string[]
  url: string
  /** In CSS pixels of the viewport. */
  box?: Box
}

/** What the caller's rights add to an action. */
export interface ActionRules {
  /** Gives nothing for a harmless act. Otherwise it rejects, or tells whether it had to wait for a person. */
  permit?(act: IntendedAct): Promise<boolean> | undefined
  /** Throws unless the text may go into a document at this address. */
  admitTyping?(url: string): void
}

/** The number of each page's last action that was allowed a risky act. */
const lastAllowed = new WeakMap<Page, number>()

/** Gets one action's risky acts allowed, and sees to it that what was allowed is what is done. */
export class Consent {
  #allowed: { document: PageDocument; circumstances: string } | undefined

  constructor(
    private readonly page: Page,
    private readonly rules: ActionRules,
  ) {}

  /** After a wait for a person it refuses, so that the caller looks again. It then asks anew only if something changed. */
  async toSetOff(document: PageDocument, trigger: Trigger | null | undefined): Promise<void> {
    const { page, rules } = this
    if (!trigger || !rules.permit) return
    const { node, role, names } = trigger
    const look = async (): Promise<string> =>
      JSON.stringify([page.url, node, names, await document.ask('surroundings', node)])
    if (this.#allowed?.document === document && this.#allowed.circumstances === (await look())) return

    const box = document.frame.parent ? (await placementOf(document.frame)).boxInPage(trigger.box) : trigger.box
    const asking = rules.permit({ role, names, url: page.url, box })
    if (!asking) return
    const [hasWaited, circumstances] = await Promise.all([asking, look()])
    lastAllowed.set(page, page.actions)
    if (!hasWaited) return
    this.#allowed = { document, circumstances }
    throw new Refused({ code: 'not_actionable', message: 'The page changed while the act waited for approval.' })
  }

  /** A page that asks "Are you sure?" about an act that was just allowed asks nothing new. */
  async toConfirm(message: string): Promise<void> {
    const { page, rules } = this
    if (lastAllowed.get(page) === page.actions) return
    await rules.permit?.({ role: 'confirm', names: [message], url: page.url })
  }
}
