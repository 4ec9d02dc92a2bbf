// Finds credentials by their names and shapes. It works on text, so a body keeps its layout and its long numbers, and
// one that does not parse is masked too.
import { decoded } from '../../shared/escapes'
import { MASK } from '../../shared/runs'

const ANYWHERE = /passw(?:or)?d|passphrase|secret(?!ar)|[cx]srf|密码|口令|令牌|密钥/
const LAST_WORD =
  /(?:token(?!s)|jwt|cookie|authori[sz]ation|credential|signature|sess(?:ion)?_?(?:id|key)|(?:api|access|private|auth|app|subscription|signing)_?key|(?:auth|otp|totp|mfa|sms|verif(?:y|ication)|recovery|backup|security)_?code|code_verifier|client_assertion|saml_?response|card_?(?:number|no)|pwd|(?:^|_)(?:pass|passcode|pw|auth|session|sid|sig|t?otp|pin|cvv|cvc|bearer))s?(?:_(?:value|hash|v?\d+)|\d+)?$/
/** These are plain data in a body, and credentials in an address if they are long. */
const IN_ADDRESSES = /^(?:code|key|ticket|sign)$/i
const MIN_KEY_CHARS = 16

const NAME = String.raw`[\w$.\-一-鿿]{1,80}`
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`
const FIELD = new RegExp(String.raw`(?<![\w$.\-一-鿿])(${NAME})["']?\s{0,9}[:=]\s{0,9}(?=["'\[{\d-])`, 'g')
const SCALAR = new RegExp(String.raw`${STRING}|"[^"\n]*…$|'[^'\n]*'|-?\d[\d.]*(?:e[+-]?\d+)?`, 'y')
const TOKEN = new RegExp(String.raw`(?<!\\)${STRING}(\s*:)?|[\[\]{}]`, 'g')
const QUOTING = new RegExp(String.raw`(?<!\\)${STRING}`, 'g')
const PARAMETER = /(?<=^|[?&#;\s]|\\u0026)((?:[\w$.[\]一-鿿-]|%[\dA-F]{2}){1,120})=([^&#;\s"'<>\\]+)/gi
const PAIR = new RegExp(String.raw`("(?:name|key)": ?"(${NAME})",\s*"value": ?)${STRING}`, 'g')
const TAG = /<(?:input|meta)\b[^<>]*>/gi
const ELEMENT = /(<([\w:.一-鿿-]{1,80})(?:\s[^<>]*)?>)(?:<!\[CDATA\[[^\]]*\]\]>|[^<]+)(?=<\/\2>)/g
const FORM_PART = /(; name="([^"\r\n]*)"\r\n(?:[^\r\n]+\r\n){0,5}\r\n)[^\r\n]*/g
/** As a log or YAML has it. A word without a digit is more likely prose or code. */
const BARE = new RegExp(
  String.raw`(?<![\w$.\-一-鿿])(${NAME})((?:: {1,9}|： ?)(?:Basic |Token )?)(?=[^\s"'<]{0,256}\d|[\w+/]{1,256}=)[^\s"'\x60<>()[\]{},;\\]{6,}(?![^\s"'\x60<,;\\)\]}])`,
  'g',
)
const SHAPES =
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=\bBearer )[\w.~+/=-]{12,}|(?<=:\/\/[^\s/?#:@]{0,256}:)[^\s/?#@]{1,256}(?=@)/g

export function isCredentialName(name: string): boolean {
  const words = name
    .replaceAll(/([a-z\d])(?=[A-Z])/g, '$1_')
    .toLowerCase()
    .replaceAll(/[^\p{L}\d]+/gu, '_')
    .replace(/_$/, '')
  return ANYWHERE.test(words) || LAST_WORD.test(words)
}

/** The masked form of the value that starts there, and its end. In a list or an object, that is each text. */
function maskValue(text: string, start: number): [masked: string, end: number] | undefined {
  SCALAR.lastIndex = TOKEN.lastIndex = start
  const scalar = SCALAR.exec(text)?.[0]
  const quote = scalar?.startsWith("'") ? "'" : '"'
  if (scalar) return scalar === quote + quote ? undefined : [quote + MASK + quote, start + scalar.length]
  if (!'[{'.includes(text.charAt(start))) return undefined
  let depth = 0
  let end = text.length
  for (let token; (token = TOKEN.exec(text)?.[0]);) {
    depth += Number('[{'.includes(token)) - Number(']}'.includes(token))
    if (depth > 0) continue
    end = TOKEN.lastIndex
    break
  }
  const inside = text
    .slice(start, end)
    .replaceAll(TOKEN, (token, isKey) => (isKey || token.length < 3 ? token : `"${MASK}"`))
  return [inside, end]
}

/** In JSON, and in the literals of a script. */
function maskFields(text: string): string {
  const judged = new Map<string, boolean>()
  let masked = ''
  let done = 0
  for (const { 0: head, 1: name = '', index } of text.matchAll(FIELD)) {
    if (index < done) continue
    if (!judged.has(name)) judged.set(name, isCredentialName(name))
    const start = index + head.length
    // A parameter of an address is masked as one.
    const value = judged.get(name) && !/^=[\d-]/.test(text.slice(start - 1, start + 1)) && maskValue(text, start)
    if (!value) continue
    masked += text.slice(done, start) + value[0]
    done = value[1]
  }
  return masked + text.slice(done)
}

/** JSON within a JSON string. */
function maskQuoted(literal: string): string {
  if (!literal.includes('\\"')) return literal
  try {
    const inner: string = JSON.parse(literal)
    const masked = maskCredentials(inner)
    return masked === inner ? literal : JSON.stringify(masked)
  } catch {
    return literal
  }
}

function maskParameter(whole: string, name: string, value: string): string {
  if (isCredentialName(decoded(name)) || (IN_ADDRESSES.test(name) && value.length >= MIN_KEY_CHARS))
    return `${name}=${MASK}`
  // It may hold an address or JSON of its own.
  const inner = decoded(value)
  const masked = inner === value ? inner : maskCredentials(inner)
  return masked === inner ? whole : `${name}=${encodeURIComponent(masked).replaceAll(encodeURIComponent(MASK), MASK)}`
}

function maskTag(tag: string): string {
  const names = [...tag.matchAll(/\s(?:name|id|type)=["']?([^"'\s>]+)/gi)]
  if (!names.some(([, name = '']) => isCredentialName(name))) return tag
  return tag.replaceAll(/(\s(?:value|content)=)(?:"[^"]+"|'[^']+'|[^\s"'>]+)/gi, `$1"${MASK}"`)
}

/** Masks the credentials in an address, a form, JSON, XML, HTML or a message. */
export function maskCredentials(text: string): string {
  return maskFields(text.includes('\\"') ? text.replaceAll(QUOTING, maskQuoted) : text)
    .replaceAll(PARAMETER, maskParameter)
    .replaceAll(PAIR, (whole, head, name) => (isCredentialName(name) ? `${head}"${MASK}"` : whole))
    .replaceAll(TAG, maskTag)
    .replaceAll(ELEMENT, (whole, opening, name) => (isCredentialName(name) ? opening + MASK : whole))
    .replaceAll(FORM_PART, (whole, head, name) => (isCredentialName(name) ? head + MASK : whole))
    .replaceAll(BARE, (whole, name, head) => (isCredentialName(name) ? name + head + MASK : whole))
    .replaceAll(SHAPES, MASK)
}

/** Cookies keep their names and attributes, and an authorization its scheme. */
export function maskHeader(name: string, value: string): string {
  if (name === 'cookie') return value.replaceAll(/(^|; ?)([^=;]*=)?[^;]+/g, `$1$2${MASK}`)
  if (name === 'set-cookie') return value.replaceAll(/^([^=;\n]*=)?[^;\n]+/gm, `$1${MASK}`)
  const isSecret = name === 'sec-websocket-protocol' || (!name.startsWith('access-control-') && isCredentialName(name))
  return isSecret ? `${/^(?:Basic|Bearer|Digest|Negotiate|NTLM|Token) /i.exec(value)?.[0] ?? ''}${MASK}` : value
}
