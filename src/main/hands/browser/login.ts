import { HandError } from '../../../shared/errors'
import type { SignInPart } from '../../../shared/sign-in'
import type { TemplateInput } from '../../../shared/templates'
import { atField } from './field-errors'
import type { TemplateWork } from './job'
import { awaitForm, awaitOutcome, needsPerson, refused } from './login-waits'
import { checkStatus } from './soundness'
import { playActions, showingProgress } from './steps'
import { type Survey, survey } from './survey'
import type { Visit } from './visit'

type Credentials = TemplateInput<'auto_login_action'>['credentials']

const MAX_OPENERS = 3

const targetOf = (visit: Visit, { frame }: Survey, part: SignInPart): Promise<string> =>
  visit.refOf(frame, 'partOf', part)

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

/** Fills in what the form shows and sends it. It gives the page as it was just before that. */
async function sendForm(visit: Visit, form: Survey, { username, password }: Credentials): Promise<Survey> {
  if (form.challenge) throw needsPerson(form.challenge)
  const enter = async (part: SignInPart, text: string): Promise<void> => {
    const target = await targetOf(visit, form, part)
    // Against autofill, some fields are read-only until they are clicked.
    if (form.isReadOnly) await visit.peek('click', { target })
    await visit.call('fillInput', { target, text })
  }
  if (form.hasUsername) await enter('username', username)
  if (form.form === 'password') await enter('password', password)
  const filled = await survey(visit)
  if (filled.challenge) throw needsPerson(filled.challenge)
  try {
    if (filled.hasSubmit) await visit.call('click', { target: await targetOf(visit, filled, 'submit') })
    else await visit.call('pressKey', { key: 'Enter' })
  } catch (error) {
    throw filled.hasWidget && error instanceof HandError && error.code === 'not_actionable'
      ? needsPerson('captcha')
      : error
  }
  return filled
}

async function signIn(visit: Visit, first: Survey, credentials: Credentials): Promise<void> {
  visit.progress('Signing in', 25)
  const second = await awaitOutcome(visit, await sendForm(visit, first, credentials))
  if (second) await awaitOutcome(visit, await sendForm(visit, second, credentials))
  visit.context.reporter.log({ level: 'info', message: 'Signed in.' })
}

/** For a site that asks by HTTP authentication, and has no form. */
async function answerChallenge(visit: Visit, url: string, credentials: Credentials): Promise<void> {
  await visit.call('setHttpCredentials', { url, ...credentials })
  const { needsCredentials } = await visit.call('reload', { timeout: visit.navigationSeconds })
  if (needsCredentials) throw refused({ form: 'password' }, 'the site asks for a name and a password again.')
  await visit.settle()
}

export const signInAndAct: TemplateWork<'auto_login_action'> = async ({ loginUrl, credentials, actions }, job) => {
  const { visit, run } = job
  const player = await job.player(actions, { loginUrl, credentials, ...credentials })
  const form = await atField('loginUrl', async () => {
    const hadCookies = (await visit.peek('getCookies', {})).length > 0
    await visit.open(loginUrl)
    return (await visit.page()).page.challenge ? 'http' : reachForm(visit, loginUrl, hadCookies)
  })
  if (form === 'http') await answerChallenge(visit, loginUrl, credentials)
  else if (form) await signIn(visit, form, credentials)
  else visit.context.reporter.log({ level: 'info', message: 'This Space is already signed in.' })
  const values = await playActions(player, { visit, run, onStep: showingProgress(job, actions) })
  return { url: (await checkStatus(visit)).url, values }
}
