/** The words by which sign-in pages are known, in English and Chinese, and what is seen of one. */

export const SIGN_IN = /\b(?:log|sign)[ -]?(?:in|on)\b|登\s*[录錄入陆]/i
export const SIGN_OUT = /\b(?:log|sign)[ _-]?(?:out|off)\b|退出|注销|登出/i
export const SIGN_IN_ADDRESS = /(?:log|sign)[_-]?(?:in|on)|\b(?:o?auth\w*|sso|cas|passport|sessions?)\b|denglu/i
export const REFUSAL =
  /\b(?:wrong|incorrect|invalid|fail(?:ed|ure)|denied|locked|disabled|expired|unknown|mismatch|too many|try again|bad credentials?|unauthori[sz]ed|not (?:found|match|exist|correct|valid|recogni[sz]ed))\b|错误|錯誤|不正确|不正確|不对|有误|失败|失敗|不存在|不匹配|无效|锁定|禁用|过多|重试/i
/** What a form says of a field that it won't take. */
export const OBJECTION =
  /\b(?:error|required|must|can ?not|can['’]t|already|too (?:short|long)|please (?:enter|fill|select|choose|provide))\b|必填|必须|不能|不得|请(?:输入|填写|选择|勾选)|已(?:存在|被)|格式/i
export const WANTS_CONSENT = /\b(?:must|please)\b.{0,20}\b(?:accept|agree)\b|请先?(?:阅读|同意|勾选)/i
export const CREDENTIALS =
  /password|credential|user ?name|account|(?:log|sign)[ -]?in|密[码碼]|[账帐][号户]|用户|登[录錄]/i

/** The controls of a sign-in form that can be acted on. */
export type SignInPart = 'username' | 'password' | 'submit' | 'opener' | 'code' | 'codeSubmit'

/** What only a person can give. An `approval` is given on another device. */
export type PersonsPart = 'code' | 'captcha' | 'approval'

/** What one frame shows. */
export interface SignInSight {
  address: string
  /** Where the links of a short page lead. */
  links: string[]
  /** `username` is the first of two steps. */
  form?: 'password' | 'username'
  hasUsername: boolean
  hasSubmit: boolean
  /** Its fields are read-only for now. */
  isReadOnly: boolean
  /** The form stands in a header or a side bar. */
  isAside: boolean
  /** The form is what the page is about, and no box beside its content. */
  isMain: boolean
  /** The text of a control that may bring up the form, such as a tab for signing in by password. */
  opener?: string
  challenge?: PersonsPart
  /** A captcha's widget, which may or may not get in the way. */
  hasWidget: boolean
  /** Its title or headings speak of signing in. */
  invitesSignIn: boolean
  offersSignOut: boolean
  hasStorage: boolean
  isBlank: boolean
  /** It has too little text to have content of its own. */
  isShort: boolean
  /** Alerts, and lines that sound like a refusal. */
  messages: string[]
}
