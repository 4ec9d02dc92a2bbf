import { HandError } from '../../../shared/errors'
import { didYouMean } from '../../../shared/nearest'

export interface Key {
  key: string
  code: string
  keyCode: number
  /** What it types. */
  text?: string
  /** It is on the upper half of its key. */
  shifted?: boolean
}

export const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }

const NAMED_CODES = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
}

const ALIASES = {
  Esc: 'Escape',
  Return: 'Enter',
  NumpadEnter: 'Enter',
  Del: 'Delete',
  Ctrl: 'Control',
  Cmd: 'Meta',
  Command: 'Meta',
  Win: 'Meta',
  Option: 'Alt',
  Left: 'ArrowLeft',
  Up: 'ArrowUp',
  Right: 'ArrowRight',
  Down: 'ArrowDown',
  Plus: '+',
  ControlOrMeta: process.platform === 'darwin' ? 'Meta' : 'Control',
}

/** The keys of a US keyboard that type: their code, their key code, and their two characters. */
const TYPING: [code: string, keyCode: number, characters: string][] = [
  ...Array.from('abcdefghijklmnopqrstuvwxyz', (letter, index): [string, number, string] => [
    `Key${letter.toUpperCase()}`,
    65 + index,
    letter + letter.toUpperCase(),
  ]),
  ...Array.from(')!@#$%^&*(', (sign, digit): [string, number, string] => [`Digit${digit}`, 48 + digit, digit + sign]),
  ['Space', 32, ' '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
]

const byCharacter = new Map<string, Key>()
const byName = new Map<string, Key>()
const names: string[] = []

function register(name: string, key: Key | undefined): void {
  if (key) byName.set(name.toLowerCase(), key)
  names.push(name)
}

for (const [code, keyCode, characters] of TYPING) {
  for (const [index, key] of Array.from(characters).entries())
    byCharacter.set(key, { key, code, keyCode, text: key, shifted: index > 0 })
  register(code, byCharacter.get(characters.charAt(0)))
}
for (const [key, keyCode] of Object.entries(NAMED_CODES)) {
  register(key, {
    key,
    keyCode,
    code: key in MODIFIER_BITS ? `${key}Left` : key,
    text: key === 'Enter' ? '\r' : undefined,
  })
}
for (let number = 1; number <= 12; number++)
  register(`F${number}`, { key: `F${number}`, code: `F${number}`, keyCode: 111 + number })
for (const [alias, name] of Object.entries(ALIASES)) register(alias, keyOf(name))

/** A key by its name in any case, or by the character that it types. */
export function keyOf(name: string): Key {
  const known =
    byCharacter.get(name) ?? byName.get({ '\n': 'enter', '\r': 'enter', '\t': 'tab' }[name] ?? name.toLowerCase())
  if (known) return known
  if (Array.from(name).length === 1) return { key: name, code: '', keyCode: 0, text: name }
  throw new HandError('invalid_input', `There is no key named ${JSON.stringify(name)}.${didYouMean(name, names)}`, {
    field: 'key',
    remedy: 'Name one key, such as Enter, ArrowDown, a or Control+A. Use typeText for text.',
  })
}

export interface Stroke {
  modifiers: Key[]
  key: Key
}

/** Reads a combination such as `Control+Shift+K` or `Control++`. */
export function parseStroke(combination: string): Stroke {
  const keys = combination.split(/(?<!^|\+)\+(?!$)/).map((name) => keyOf(name.trim() || name))
  const [last = keyOf(combination)] = keys.splice(-1)
  const stray = keys.find(({ key }) => !(key in MODIFIER_BITS))
  if (stray) {
    throw new HandError('invalid_input', `${JSON.stringify(stray.key)} is not a key that can be held with another.`, {
      field: 'key',
      remedy: 'Combine Control, Shift, Alt or Meta with one key.',
    })
  }
  const [, , characters] = TYPING.find(([code]) => code === last.code) ?? []
  if (!characters || keys.length === 0) return { modifiers: keys, key: last }
  // In Control+A the capital only names the key.
  const isShifted = keys.some(({ key }) => key === 'Shift') || (last.shifted === true && !last.code.startsWith('Key'))
  return { modifiers: keys, key: keyOf((isShifted && characters[1]) || characters.charAt(0)) }
}
