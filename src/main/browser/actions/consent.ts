import type { Box } from '../../../shared/geometry'
import type { Trigger } from '../../../shared/triggers'
import { judge, type RiskyAct } from '../../gate/risk/rule'
import { discoverClosedRoots } from '../discovery'
import type { PageDocument } from '../document'
import { placementOf } from '../frame-geometry'
import type { Page } from '../page'
import { Refused } from '../refused'

/** Clocks and countdowns, which change nothing about an act. */
const TICKING =
  /\b\d{1,2}:\d\d(?::\d\d)?\b|\b\d{1,3} ?(?:(?:s(?:ec(?:ond)?s?)?|min(?:ute)?s?)\b|秒|分[钟鐘]|分(?= ?\d+ ?秒))/g

/** What the caller's rights add to an action. */
export interface ActionRules {
  /**
   * Rejects, or tells whether it had to wait for a person. Before it asks one it calls `locate`, which gives the
   * control's box in CSS pixels of the viewport. A dialog of the browser has none.
   */
  permit?(act: RiskyAct, page: Page, locate?: () => Promise<Box>): Promise<boolean>
  /** Throws unless the text may go into a document at this address. */
  admitTyping?(url: string): void
}

/** Each page's last risky act, with the number of its action. */
const lastAllowed = new WeakMap<Page, { act: RiskyAct; action: number; url: string }>()

/** All that a person would judge an act by. A frame's button may pay the amount in the page around it. */
async function circumstancesOf(document: PageDocument, { node, names }: Trigger): Promise<string> {
  const frames = document.frame.lineage()
  const around = frames.slice(1).map(async (frame) => (await frame.document()).ask('readText'))
  const texts = await Promise.all([document.ask('surroundings', node), ...around])
  return JSON.stringify([
    frames.map(({ url }) => url),
    ...[...names, ...texts].map((text) => text.replaceAll(TICKING, '')),
  ])
}

/** Gets one action's risky acts allowed, and sees to it that what was allowed is what is done. */
export class Consent {
  readonly #allowed = new Set<string>()
  #hasLookedInside = false

  constructor(
    private readonly page: Page,
    private readonly rules: ActionRules,
  ) {}

  /**
   * Gives nothing for a harmless control. After a wait for a person it refuses, so that the caller looks again, and it
   * then asks anew only if something has changed.
   */
  toSetOff(document: PageDocument, trigger: Trigger | null | undefined): Promise<void> | undefined {
    if (!trigger || !this.rules.permit) return undefined
    if (trigger.isOpaque && !this.#hasLookedInside) return this.#lookInside(document)
    for (const control of [trigger, ...(trigger.others ?? [])]) {
      const act = judge(control)
      if (act) return this.#ask(act, document, control)
    }
    return undefined
  }

  async toConfirm(message: string): Promise<void> {
    const act = judge({ role: 'confirm', names: [message] })
    if (act && !this.#onlyConfirms(act, this.page.actions)) await this.rules.permit?.(act, this.page)
  }

  async #lookInside({ frame }: PageDocument): Promise<void> {
    this.#hasLookedInside = true
    await discoverClosedRoots(frame.localRoot)
    throw new Refused({ code: 'not_actionable', message: 'It may hold a control that has not been read yet.' })
  }

  async #ask(act: RiskyAct, document: PageDocument, trigger: Trigger): Promise<void> {
    const { page, rules } = this
    if (this.#onlyConfirms(act, page.actions - 1)) return
    let circumstances = this.#allowed.size > 0 ? await circumstancesOf(document, trigger) : undefined
    const locate = async (): Promise<Box> => {
      circumstances ??= await circumstancesOf(document, trigger)
      return (await placementOf(document.frame)).boxInPage(trigger.box)
    }
    const isAllowed = circumstances !== undefined && this.#allowed.has(circumstances)
    if (!isAllowed && (await rules.permit?.(act, page, locate))) {
      this.#allowed.add(circumstances ?? '')
      throw new Refused({ code: 'not_actionable', message: 'The page changed while the act waited for approval.' })
    }
    lastAllowed.set(page, { act, action: page.actions, url: page.url })
  }

  /** A page that asks "Are you sure?" about the act that was just allowed asks nothing new. */
  #onlyConfirms({ risk, isAssent }: RiskyAct, previousAction: number): boolean {
    const { act, action, url } = lastAllowed.get(this.page) ?? {}
    return isAssent && act?.risk === risk && !act.isAssent && action === previousAction && url === this.page.url
  }
}
