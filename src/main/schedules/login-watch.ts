import { setTimeout as sleep } from 'node:timers/promises'
import { HandError } from '../../shared/errors'
import type { Space } from '../browser/space'
import type { Spaces } from '../browser/spaces'
import type { Tab } from '../browser/tab'
import { askFrames } from '../hands/browser/inside'
import { isSignInAddress } from '../hands/browser/soundness'
import type { Runs } from '../runs/runs'

const LOOK_MS = 500
/** Pages set cookies and change tabs for many reasons, so each try on such a sign makes the next one later. */
const PATIENCE_MS = [0, 0, 5000, 30_000, 120_000, 300_000]
/** A site may show its sign-in page for a while without the login having lapsed. */
const TRY_ANYWAY_MS = 60 * 60_000

export interface LoginWatch {
  space: Space
  spaces: Spaces
  runs: Runs
  signal: AbortSignal
  /** How often the run has tried in vain. */
  tries: number
  /** Someone has asked for another try. */
  isUrged(): boolean
}

/** The tabs that waiting runs have left open. */
const parked = new WeakSet<Tab>()

const placeOf = ({ url, title, page }: Tab): string | undefined => page && `${url} ${title}`

async function showsSignIn({ page }: Tab): Promise<boolean> {
  const answers = page ? await askFrames(page, page.frames.all(), 'look') : []
  const sights = answers.map(({ answer }) => answer)
  // A page with a QR code, or one between two steps, has no form.
  const asks = sights.some(
    ({ form, isAside, challenge, address, invitesSignIn, isShort }) =>
      (form && !isAside) || challenge || (isSignInAddress(address) && (invitesSignIn || isShort)),
  )
  return asks && !sights.some(({ offersSignOut }) => offersSignOut)
}

/**
 * Returns when the Space may have been signed in: in a tab, by another run, or by an import. It never does so while
 * someone is at a sign-in form, whose token another visit to that page could spoil.
 */
export async function untilLoginChanges(
  { space, spaces, runs, signal, tries, isUrged }: LoginWatch,
  ownTab?: Tab,
): Promise<void> {
  const { backend } = await space.storage()
  const places = new Map(space.tabs.map((tab) => [tab, placeOf(tab)]))
  const began = performance.now()
  let [isStirred, isRestless, hasNewCookies, isSure, sawForm] = [false, false, false, false, false]
  using stack = new DisposableStack()
  if (ownTab) parked.add(ownTab)
  stack.defer(() => void (ownTab && parked.delete(ownTab)))
  stack.defer(
    backend.onCookiesChanged(() => {
      hasNewCookies = isRestless = true
      // A sign-in page gives new cookies to every run and check that it turns away.
      isStirred ||= !space.tabs.some((tab) => tab.temporary && !parked.has(tab))
    }),
  )
  stack.defer(
    runs.events.on('changed', ({ spaceId, status, name }) => {
      if (spaceId !== space.id || status !== 'completed') return
      isStirred ||= hasNewCookies
      isSure ||= name === 'auto_login_action'
    }),
  )
  for (;;) {
    isRestless = false
    await sleep(LOOK_MS, undefined, { signal }).catch(() => signal.throwIfAborted())
    if (!spaces.byId(space.id)) throw new HandError('cancelled', `Space "${space.name}" was deleted.`)
    if (isUrged() || isSure) return
    const used = space.tabs.filter((tab) => !tab.temporary && tab.page && placeOf(tab) !== places.get(tab))
    const inView = space.tabs.filter(({ shown, page }) => shown && page)
    isRestless ||= inView.some(({ page }) => page?.loading)
    const isSigningIn = (await Promise.all((inView.length > 0 ? inView : used).map(showsSignIn))).includes(true)
    isStirred ||= used.length > 0
    sawForm ||= isSigningIn
    const waited = performance.now() - began
    const hasSign = sawForm || (isStirred && waited > (PATIENCE_MS[tries] ?? Math.max(...PATIENCE_MS)))
    if (waited > TRY_ANYWAY_MS || (hasSign && !isSigningIn && !isRestless)) return
  }
}
