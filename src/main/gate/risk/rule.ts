import type { Control } from '../../../shared/triggers'
import { chinese } from './chinese'
import { english } from './english'
import { type Risk, riskFinder, type Voice } from './words'

const LANGUAGES = [english, chinese]
/** A longer name is a headline or a row. */
const MAX_NAME = 100
const MAX_QUESTION = 1000
/** They only show or pick something, whatever they are called. */
const PASSIVE_ROLES = new Set(['tab', 'radio', 'menuitemradio', 'combobox', 'listbox', 'textbox', 'searchbox'])
const VOICES: Partial<Record<string, Voice>> = {
  link: 'link',
  option: 'choice',
  checkbox: 'choice',
  switch: 'choice',
  menuitemcheckbox: 'choice',
}
const BIN = /^(?:trash|(?:recycle )?bin|回收站|垃圾[桶箱]|废纸篓)$|\bto (?:delete|remove)\b|[处處此][删刪]除/

const ofIcon = riskFinder(
  { delete: 'delete del trash shanchu', publish: 'publish', send: 'send paper_plane' },
  (word) => `\\b${word}\\b`,
)

export interface RiskyAct {
  risk: Risk
  /** The name that the person is asked about. */
  name: string
  /** It is a yes to a question, and the question names the act. */
  isAssent: boolean
}

const plain = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replaceAll('’', "'").replaceAll(/\s+/g, ' ').trim()

/** An identifier's words. */
export const wordsOf = (identifier: string): string =>
  plain(identifier.replaceAll(/(?<=[a-z])(?=[A-Z])|[^\p{L}\p{N}]+/gu, ' '))

/** What a control of this name does, if it pays, deletes, publishes, sends or transfers. */
export function riskOfName(given: string, voice: Voice = 'button'): Risk | undefined {
  if (given.length > MAX_NAME) return undefined
  const name = plain(given).replaceAll(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})?$€£¥]+$/gu, '')
  if (name === '') return given.includes('🗑') ? 'delete' : undefined
  // Each pattern is compiled at its first use, which a click would wait for.
  const inEnglish = /[a-z]{3}/.test(name) ? english.ofName(name, voice) : undefined
  return inEnglish ?? (/[\u3400-\u9fff]/.test(name) ? chinese.ofName(name, voice) : undefined)
}

function answering(question: string): RiskyAct | undefined {
  const name = question.slice(0, MAX_QUESTION)
  const risk = english.ofQuestion(plain(name)) ?? chinese.ofQuestion(plain(name))
  return risk && { risk, name, isAssent: true }
}

/** A link that says this much names an article or an issue, such as "Remove the old flag from the parser". */
const isHeadline = (name: string): boolean =>
  /(?:\S+ ){4}|\p{sc=Han}{11}/u.test(name) &&
  !/^(?:yes|confirm|permanently|(?:\S+ ){1,2}(?:my|this|these|selected) |[确確是]|永久|..(?:我的|[此该該]|所[选選]))|[$€£¥￥]/i.test(
    name,
  )

/** A whole sentence in an element without a role is the page's text. */
const isProse = (role: string, name: string): boolean =>
  (role === 'link' || (role === 'clickable' && /[^.][.。]$/.test(name))) && isHeadline(name)

/** A tick says what to send later, and a one-word option names a kind of payment or of delivery. */
function isOnlyChosen(role: string, name: string, risk: Risk): boolean {
  if (role !== 'option') return VOICES[role] === 'choice' && risk === 'send'
  return risk !== 'delete' && /^(?!publish|[发發][布佈])(?:[a-z]+|\p{sc=Han}{2})$/u.test(plain(name))
}

function byName({ role, names, icon }: Control): RiskyAct | undefined {
  for (const name of names.filter((one) => !isProse(role, one))) {
    // A button may go on to name a long title.
    const judged = role === 'button' ? name.slice(0, MAX_NAME) : name
    const risk = role === 'drop' && BIN.test(plain(name)) ? 'delete' : riskOfName(judged, VOICES[role])
    if (risk && !isOnlyChosen(role, name, risk)) return { risk, name, isAssent: false }
  }
  const risk = icon && ofIcon(wordsOf(icon))
  return risk ? { risk, name: icon, isAssent: false } : undefined
}

/** The act that setting off a control would be, if it needs approval. */
export function judge(control: Control): RiskyAct | undefined {
  const { role, names, question } = control
  if (role === 'confirm') return answering(names.join(' '))
  if (PASSIVE_ROLES.has(role)) return undefined
  const act = byName(control)
  // Enter in a field never means the Delete beside it.
  if (act) return role === 'nearby' && act.risk === 'delete' ? undefined : act
  const saysYes = question && names.some((name) => LANGUAGES.some(({ assent }) => assent.test(plain(name))))
  return saysYes ? answering(question) : undefined
}
