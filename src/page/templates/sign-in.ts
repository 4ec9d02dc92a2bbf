import { SHORT_PAGE_CHARS } from '../../shared/in-page/signs'
import { REFUSAL, SIGN_IN, SIGN_OUT, type SignInPart, type SignInSight, WANTS_CONSENT } from '../../shared/sign-in'
import { squeeze } from '../dom/text'
import { isMessage, shownAlerts } from './complaints'
import { allElements, isInSight, lineOf } from './elements'
import {
  challengeOf,
  findSignInForm,
  isForOtherUse,
  shownControls,
  shownInputs,
  type SignInForm,
  wordsOf,
} from './sign-in-form'

const WIDGETS =
  'iframe[src*=captcha i]:not([src*="size=invisible"]), iframe[src*=turnstile], iframe[title*=challenge i], [class*=captcha i]:not(.grecaptcha-badge, .grecaptcha-badge *), [id*=captcha i], .cf-turnstile, [class*=geetest], .nc_wrapper, [class*=slide][class*=verif i]'
const WIDGET_WORDS = /(?:拖动|按住|滑动).{0,8}(?:滑块|验证|拼图)|not a robot|you are (?:a )?human/i
const ASKS_FOR_CODE =
  /(?:verification|security|authentica\w{1,20}|digit|one-time) (?:pass)?code|\b(?:sent|enter the)\b.{0,40}\bcode\b|two-(?:factor|step)|验证码|动态[码口]/i
const ASKS_FOR_APPROVAL =
  /\b(?:approve|confirm) (?:the|this|your) (?:log|sign)[ -]?in|check your phone|open your authenticator|(?:insert|touch) your security key|在手机.{0,8}确认/i
const BY_PASSWORD = /密[码碼]登|[账帐][号户]登|(?:with|use|using)\b.{0,12}\bpassword|^password$/i
const CONFIRMS = /^(?:verify|confirm|submit|continue|next|ok)\b|^(?:验\s*证|确\s*[认定]|提\s*交|下一步|继续)$/i
const ANOTHER_CODE = /another|different|\b(?:with|using)\b|其他|短信|扫码/i
const BARE_PAGE_CHARS = 30

function invitesSignIn(): boolean {
  const headings = allElements(document, 'h1, h2, h3, legend').filter(isInSight).slice(0, 2).map(lineOf)
  return [document.title, ...headings].some(
    (text) => SIGN_IN.test(text) && !/成功|success|记录|日志|history/i.test(text),
  )
}

const isAside = ({ password, username }: SignInForm): boolean =>
  Boolean((password ?? username)?.closest('header, aside, nav, footer'))

function isMain({ scope }: SignInForm, pageText: string): boolean {
  const [heading] = allElements(document, 'h1').filter(isInSight)
  const isAnnounced = SIGN_IN.test(document.title) || (heading !== undefined && SIGN_IN.test(lineOf(heading)))
  const hasContent = allElements(document, 'li, td, article, img').some(
    (part) => !scope.contains(part) && isInSight(part),
  )
  return (
    isAnnounced || (!hasContent && pageText.replaceAll(/\s+/g, ' ').length - lineOf(scope).length < BARE_PAGE_CHARS)
  )
}

function findOpener(form: SignInForm | undefined): Element | undefined {
  if (form?.password) return undefined
  const controls = shownControls(
    document,
    (words, control) => control !== form?.submit && (SIGN_IN.test(words) || BY_PASSWORD.test(words)),
  )
  const isPlainSignIn = (words: string): boolean =>
    SIGN_IN.test(words) &&
    words
      .replace(SIGN_IN, '')
      .replace(/请|立即|注册|sign up|register/i, '')
      .replaceAll(/[^\p{L}]/gu, '') === ''
  return (
    controls.find((control) => BY_PASSWORD.test(wordsOf(control)) && !/forg[eo]t|忘记/i.test(wordsOf(control))) ??
    (form ? undefined : controls.find((control) => isPlainSignIn(wordsOf(control))))
  )
}

const offersSignOut = (): boolean =>
  allElements(document, 'a, button, [role=menuitem]').some(
    (control) =>
      SIGN_OUT.test(`${wordsOf(control).slice(0, 20)} ${control.getAttribute('href')}`) && isInSight(control),
  )

function findChallenge(form: SignInForm | undefined, pageText: string): SignInSight['challenge'] {
  if (!form && pageText.length > SHORT_PAGE_CHARS) return undefined
  const inputs = shownInputs(form?.scope ?? document).filter((input) => !isForOtherUse(input))
  // A code is often typed into a box for each digit.
  if (inputs.filter((input) => input.maxLength === 1).length >= 4) return 'code'
  const named = inputs.map(challengeOf).find(Boolean)
  if (form) return named
  if (inputs.length === 0 && ASKS_FOR_APPROVAL.test(pageText) && !offersSignOut()) return 'approval'
  if (inputs.length === 0 || inputs.length > 2) return undefined
  // Behind a login, a field that is merely named "code" is likelier to be for something else.
  return ASKS_FOR_CODE.test(pageText) ? (named ?? 'code') : offersSignOut() ? undefined : named
}

function messagesOn(pageText: string): string[] {
  const lines =
    pageText.length > 4 * SHORT_PAGE_CHARS
      ? []
      : pageText.split('\n').filter((line) => REFUSAL.test(line) || WANTS_CONSENT.test(line))
  return [...new Set([...shownAlerts(), ...lines.map(squeeze).filter(isMessage)])]
}

/** As `look`, but cheap where the frame can't be a sign-in page. */
export function lookForForm(): SignInSight | null {
  return invitesSignIn() || findSignInForm(false) ? look() : null
}

export function look(): SignInSight {
  const pageText = innerWidth > 0 ? (document.body?.innerText.trim() ?? '') : ''
  const invited = invitesSignIn()
  const form = findSignInForm(invited)
  const opener = findOpener(form)
  const isShort = pageText.length <= SHORT_PAGE_CHARS
  return {
    address: location.href,
    links: isShort
      ? Array.from(document.links)
          .filter(isInSight)
          .map(({ href }) => href)
      : [],
    form: form && (form.password ? 'password' : 'username'),
    hasUsername: form?.username !== undefined && !(form.password && form.username.readOnly && form.username.value),
    hasSubmit: form?.submit !== undefined,
    isReadOnly: Boolean((form?.password ?? form?.username)?.readOnly),
    isAside: form !== undefined && isAside(form),
    isMain: form !== undefined && !isAside(form) && isMain(form, pageText),
    opener: opener && wordsOf(opener),
    challenge: findChallenge(form, pageText),
    hasWidget:
      (isShort || form !== undefined) &&
      (WIDGET_WORDS.test(pageText) || allElements(document, WIDGETS).some(isInSight)),
    invitesSignIn: invited,
    offersSignOut: offersSignOut(),
    hasStorage: hasStorage(),
    isShort,
    isBlank: pageText === '' && !allElements(document, 'img, canvas, svg, button, input, p, h1').some(isInSight),
    messages: messagesOn(pageText),
  }
}

function hasStorage(): boolean {
  try {
    return localStorage.length + sessionStorage.length > 0
  } catch {
    // A sandboxed frame has none.
    return false
  }
}

/** The field for a one-time code, or the first of its boxes. */
function findCodeField(form: SignInForm | undefined): HTMLInputElement | undefined {
  const inputs = shownInputs(form?.scope ?? document).filter((input) => !isForOtherUse(input))
  const named = inputs.find((input) => challengeOf(input) === 'code')
  return inputs.find((input) => input.maxLength === 1) ?? named ?? (form ? undefined : inputs[0])
}

function findCodeSubmit(form: SignInForm | undefined): Element | undefined {
  const field = findCodeField(form)
  const fits = (words: string): boolean => (CONFIRMS.test(words) || SIGN_IN.test(words)) && !ANOTHER_CODE.test(words)
  return shownControls(field?.form ?? document, fits).find((control) => control.matches('button, input, [role=button]'))
}

export function partOf(part: SignInPart): Element | undefined {
  const form = findSignInForm(invitesSignIn())
  if (part === 'code') return findCodeField(form)
  if (part === 'codeSubmit') return findCodeSubmit(form)
  return part === 'opener' ? findOpener(form) : form?.[part]
}
