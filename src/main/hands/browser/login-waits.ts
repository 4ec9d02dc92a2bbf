import { DEFAULT_TIMEOUT } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import { CREDENTIALS, type PersonsPart, REFUSAL } from '../../../shared/sign-in'
import { checkStatus, isSignInAddress, placeOf } from './soundness'
import { newMessage, type Survey, survey } from './survey'
import type { Visit } from './visit'

/** How long a form that was sent may stay as it is, once the page is at rest. */
const NO_ANSWER_MS = 3000
const GOES_BACK = /^javascript:.*history\.(?:back|go)/
const BY_HAND = 'Sign in by hand in this Space. The login lasts, and later runs skip the form.'

const ASKED_FOR: Record<PersonsPart, string> = {
  code: 'a verification code',
  captcha: 'a captcha',
  approval: 'an approval on another device',
}

/** Signing in has come to something that a name and a password don't answer. */
export class NeedsPerson extends HandError {
  constructor(
    readonly challenge: PersonsPart,
    /** Why none gave it. */
    outcome = '',
  ) {
    const message = `The site asks for ${ASKED_FOR[challenge]}, which only a person can give. ${outcome}`
    super('not_actionable', message.trim(), { remedy: BY_HAND })
  }

  get request(): string {
    return `The site asks for ${ASKED_FOR[this.challenge]}. Finish signing in, then hand back.`
  }
}

export const refused = (sent: Pick<Survey, 'form'>, cause: string): HandError =>
  new HandError('invalid_input', `Signing in failed: ${cause}`, {
    field: sent.form === 'password' ? 'credentials.password' : 'credentials.username',
    remedy: 'Check the user name and the password, or sign in by hand in this Space.',
  })

const outline = ({ form, opener, challenge, isBlank }: Survey): string => [form, opener, challenge, isBlank].join()

/** A page without a form is no proof of a login, unless the Space has something that could be one. */
async function holdsLogin(visit: Visit, seen: Survey, url: string): Promise<boolean> {
  if (seen.hasStorage) return true
  const { backend } = await visit.context.cursor.space.storage()
  const host = `.${URL.parse(url)?.hostname}`
  return (await backend.getCookies()).some(({ domain }) => host.endsWith(domain.replace(/^\.?/, '.')))
}

/** In any language, a page whose only way on is back to the form is a refusal. */
const onlyLeadsBack = ({ links }: Survey, { address }: Survey): boolean =>
  isSignInAddress(address) &&
  links.length > 0 &&
  links.every((link) => GOES_BACK.test(link) || (!link.endsWith('#') && placeOf(link) === placeOf(address)))

/** A dashboard may speak of failures too. */
async function isAboutSigningIn(visit: Visit, seen: Survey, refusal: string, url: string): Promise<boolean> {
  if (seen.form) return true
  return seen.isShort && (CREDENTIALS.test(refusal) || isSignInAddress(url) || !(await holdsLogin(visit, seen, url)))
}

/** Waits for a sign-in form, or an opener that `mayOpen` accepts. It gives nothing if the Space is signed in. */
export async function awaitForm(
  visit: Visit,
  loginUrl: string,
  { mayOpen, hadCookies }: { mayOpen(opener: string): boolean; hadCookies: boolean },
): Promise<Survey | undefined> {
  const { page, traffic, quiet, isAtRest, sparing } = await visit.watch({ foreignFrames: true })
  const look = sparing(() => survey(visit))
  using deadline = visit.deadline()
  deadline.waitingFor('the sign-in page to finish loading')
  const { form } = await deadline.retry<{ form?: Survey }>(async () => {
    // A greeting such as "Your session has ended" stands before the form.
    if (page.dialog?.type === 'alert') await visit.call('handleDialog', {})
    else if (page.dialog) await checkStatus(visit)
    const seen = await look()
    if (!(await isAtRest({ content: '', extent: traffic.navigations + outline(seen) })) || !seen.isSeen)
      return undefined
    const hasLeftSignIn = isSignInAddress(loginUrl) && !isSignInAddress(page.url)
    if (seen.offersSignOut && !seen.challenge && (!seen.form || hasLeftSignIn))
      return checkStatus(visit).then(() => ({}))
    if (seen.opener && mayOpen(seen.opener)) return { form: seen }
    if (seen.form) return { form: { ...seen, opener: undefined } }
    if (seen.challenge) throw new NeedsPerson(seen.challenge)
    if (seen.hasWidget) throw new NeedsPerson('captcha')
    await checkStatus(visit)
    const looksSignedIn = !seen.isBlank && !seen.opener && !seen.invitesSignIn
    // A page that has kept the address of signing in may have yet to draw its form.
    const isSure = !isSignInAddress(page.url) || quiet.steadyMs > NO_ANSWER_MS
    // Sites give a cookie to every visitor, on a page that says "Back soon" too.
    const mayHoldLogin = hadCookies || seen.hasStorage
    if (looksSignedIn && isSure && mayHoldLogin && (await holdsLogin(visit, seen, page.url))) return {}
    if (quiet.steadyMs < DEFAULT_TIMEOUT * 1000) return undefined
    throw new HandError('element_not_found', `${page.url} shows no sign-in form, and no sign of being signed in.`, {
      remedy: `Give the address of the page that has the form. Or: ${BY_HAND}`,
    })
  })
  return form
}

/** Waits for the site's answer to a form. It gives the form of a second step, or nothing once signed in. */
export async function awaitOutcome(visit: Visit, sent: Survey): Promise<Survey | undefined> {
  const { page, traffic, quiet, isAtRest, sparing } = await visit.watch({ foreignFrames: true })
  const look = sparing(() => survey(visit))
  using deadline = visit.deadline()
  deadline.waitingFor('the site to answer the sign-in form')
  let said: string | undefined
  const { next } = await deadline.retry<{ next?: Survey }>(async () => {
    if (page.dialog?.type === 'alert') {
      said = page.dialog.message
      await visit.call('handleDialog', {})
      if (REFUSAL.test(said)) throw refused(sent, said)
    } else if (page.dialog) await checkStatus(visit)
    const seen = await look()
    // A toast may be gone again by the time the page is at rest.
    said = newMessage(sent, seen) ?? said
    const isAtEnd = await isAtRest({ content: '', extent: traffic.navigations + outline(seen) })
    if (!isAtEnd || !seen.isSeen) return undefined

    const isRefusal = said !== undefined && REFUSAL.test(said)
    const isStuck = quiet.steadyMs > NO_ANSWER_MS
    if (seen.offersSignOut && !seen.form && !seen.challenge) return checkStatus(visit).then(() => ({}))
    if (sent.form === 'username' && seen.form === 'password' && !isRefusal) return { next: seen }
    if (said && isRefusal && (await isAboutSigningIn(visit, seen, said, page.url))) throw refused(sent, said)
    if (seen.challenge) throw new NeedsPerson(seen.challenge)
    if (seen.hasWidget && (isStuck || (!sent.hasWidget && !seen.form))) throw new NeedsPerson('captcha')
    if (seen.form && (isStuck || (said && !traffic.busy && quiet.steadyMs > NO_ANSWER_MS / 3))) {
      if (!said) await checkStatus(visit)
      throw refused(sent, said ?? 'the site shows the form again, and does not say why.')
    }
    if (seen.form || (seen.isBlank && !isStuck)) return undefined
    await checkStatus(visit)
    if (isStuck && onlyLeadsBack(seen, sent)) throw refused(sent, said ?? `${page.url} only leads back to the form.`)
    const stillInvites =
      seen.opener !== undefined || onlyLeadsBack(seen, sent) || (seen.invitesSignIn && isSignInAddress(page.url))
    if (sent.form === 'password' && !stillInvites) {
      if (!(await holdsLogin(visit, seen, page.url)))
        visit.warn('The form is gone, but the site left no cookie or storage, so it may not have signed in.')
      return {}
    }
    if (isStuck) throw refused(sent, said ?? `${page.url} still asks to sign in, in a way that needs a person.`)
    return undefined
  })
  return next
}
