import { parseAddress } from '../../../shared/address'
import { HandError, messageOf } from '../../../shared/errors'
import type { PersonsPart, SignInPart } from '../../../shared/sign-in'
import type { TemplateInput } from '../../../shared/templates'
import { atField, laidAt } from './field-errors'
import type { TemplateWork } from './job'
import { awaitForm, awaitOutcome, NeedsPerson, refused } from './login-waits'
import { checkStatus } from './soundness'
import { playActions, showingProgress } from './steps'
import { newMessage, type Survey, survey } from './survey'
import type { Visit } from './visit'

type Credentials = TemplateInput<'auto_login_action'>['credentials']

const MAX_OPENERS = 3

const targetOf = (visit: Visit, { frame }: Survey, part: SignInPart): Promise<string> =>
  visit.refOf(frame, 'partOf', part)

/** The `getCookies` command would need the right to read them. */
async function hasCookies({ context }: Visit): Promise<boolean> {
  const { backend } = await context.cursor.space.storage()
  return (await backend.getCookies()).length > 0
}

/** Gives the form, clicking what brings it up if need be, or nothing if the Space is signed in. */
async function reachForm(visit: Visit, loginUrl: string, hadCookies: boolean): Promise<Survey | undefined> {
  const tried = new Set<string>()
  const mayOpen = (opener: string): boolean => tried.size < MAX_OPENERS && !tried.has(opener)
  for (;;) {
    const seen = await awaitForm(visit, loginUrl, { mayOpen, hadCookies })
    if (!seen?.opener) return seen
    tried.add(seen.opener)
    const { newTab } = await visit.call('click', { target: await targetOf(visit, seen, 'opener') })
    if (newTab) await visit.call('switchTab', { tabId: newTab.tabId })
  }
}

/** One attempt to sign in, which may take a code from a saved key and the help of a person. */
class SignIn {
  /** What a person has been called for. Nobody is called twice for the same. */
  readonly #handedOff = new Set<PersonsPart>()
  #isCodeUsed = false

  constructor(
    private readonly visit: Visit,
    private readonly loginUrl: string,
    private readonly credentials: Credentials,
  ) {}

  /** Tells whether there was anything to do. */
  async complete(hadCookies: boolean): Promise<boolean> {
    let next = () => this.#answerForm(hadCookies)
    for (let isFirst = true; ; isFirst = false) {
      try {
        return (await next()) || !isFirst
      } catch (error) {
        if (!(error instanceof NeedsPerson)) throw error
        if (error.challenge === 'code' && this.#hasCode) next = () => this.#answerCode()
        else {
          await this.#handOff(error)
          next = () => this.#answerForm(true)
        }
      }
    }
  }

  get #hasCode(): boolean {
    return this.credentials.totp !== undefined && !this.#isCodeUsed
  }

  async #answerForm(hadCookies: boolean): Promise<boolean> {
    const { visit } = this
    const first = await reachForm(visit, this.loginUrl, hadCookies).catch((error: unknown) => {
      throw error instanceof NeedsPerson ? error : laidAt('loginUrl', error)
    })
    if (!first) return false
    visit.progress('Signing in', 25)
    const second = await awaitOutcome(visit, await this.#sendForm(first))
    if (second) await awaitOutcome(visit, await this.#sendForm(second))
    return true
  }

  /** Fills in what the form shows and sends it. It gives the page as it was just before that. */
  async #sendForm(form: Survey): Promise<Survey> {
    const { visit, credentials } = this
    const enter = async (part: 'username' | 'password'): Promise<void> => {
      const target = await targetOf(visit, form, part)
      // Against autofill, some fields are read-only until they are clicked.
      if (form.isReadOnly) await visit.peek('click', { target })
      await visit.call('fillInput', { target, text: credentials[part] })
    }
    if (form.hasUsername) await enter('username')
    if (form.form === 'password') await enter('password')
    const filled = await survey(visit)
    const { challenge } = filled
    if (challenge === 'code' && this.#hasCode) await this.#typeCode(filled)
    // The person may have answered it, and left the form to be sent.
    else if (challenge && !this.#handedOff.has(challenge)) throw new NeedsPerson(challenge)
    try {
      if (filled.hasSubmit) await visit.call('click', { target: await targetOf(visit, filled, 'submit') })
      else await visit.call('pressKey', { key: 'Enter' })
    } catch (error) {
      const isCovered = filled.hasWidget && error instanceof HandError && error.code === 'not_actionable'
      throw isCovered ? new NeedsPerson('captcha') : error
    }
    return filled
  }

  async #typeCode(seen: Survey): Promise<void> {
    this.#isCodeUsed = true
    // Keys, since there may be a box for each digit.
    await this.visit.peek('click', { target: await targetOf(this.visit, seen, 'code') })
    await atField('credentials.totp', () => this.visit.call('typeText', { text: this.credentials.totp ?? '' }))
  }

  async #answerCode(): Promise<boolean> {
    const { visit } = this
    const asking = await survey(visit)
    await this.#typeCode(asking)
    await visit.settle()
    // Many pages send the code by themselves at its last digit.
    const typed = await survey(visit)
    if (typed.challenge === 'code' && !newMessage(asking, typed)) {
      const target = await targetOf(visit, typed, 'codeSubmit').catch(() => undefined)
      await (target ? visit.call('click', { target }) : visit.call('pressKey', { key: 'Enter' }))
    }
    await awaitOutcome(visit, { ...asking, form: 'password' })
    return true
  }

  async #handOff({ challenge, request }: NeedsPerson): Promise<void> {
    if (this.#handedOff.has(challenge)) throw new NeedsPerson(challenge, 'It still did after the hand-off.')
    this.#handedOff.add(challenge)
    try {
      await this.visit.call('handOffTaskSpace', { message: request })
    } catch (error) {
      throw this.visit.context.signal.aborted ? error : new NeedsPerson(challenge, messageOf(error))
    }
  }
}

/** For a site that asks by HTTP authentication, and has no form. */
async function answerChallenge(visit: Visit, url: string, credentials: Credentials): Promise<boolean> {
  const { href } = parseAddress(url)
  const [username, password] = [visit.reveal(credentials.username, href), visit.reveal(credentials.password, href)]
  await visit.call('setHttpCredentials', { url, username, password })
  const { needsCredentials } = await visit.call('reload', { timeout: visit.navigationSeconds })
  if (needsCredentials) throw refused({ form: 'password' }, 'the site asks for a name and a password again.')
  await visit.settle()
  return true
}

export const signInAndAct: TemplateWork<'auto_login_action'> = async ({ loginUrl, credentials, actions }, job) => {
  const { visit, run } = job
  const player = await job.player(actions, { loginUrl, credentials, ...credentials })
  const hadCookies = await hasCookies(visit)
  await atField('loginUrl', () => visit.open(loginUrl))
  const hasSignedIn = (await visit.page()).page.challenge
    ? await answerChallenge(visit, loginUrl, credentials)
    : await new SignIn(visit, loginUrl, credentials).complete(hadCookies)
  visit.context.reporter.log({
    level: 'info',
    message: hasSignedIn ? 'Signed in.' : 'This Space is already signed in.',
  })
  const values = await playActions(player, { visit, run, onStep: showingProgress(job, actions) })
  return { url: (await checkStatus(visit)).url, values }
}
