import type { actCommands, Effects } from '../../../shared/commands/act'
import { HandError } from '../../../shared/errors'
import { act, type Action, answerDialog } from '../../browser/actions/action'
import { setChecked } from '../../browser/actions/check'
import { click, hover } from '../../browser/actions/click'
import type { ActionRules } from '../../browser/actions/consent'
import { download } from '../../browser/actions/download'
import { dragAndDrop } from '../../browser/actions/drag'
import { fill } from '../../browser/actions/fill'
import { parseStroke } from '../../browser/actions/keys'
import { scroll } from '../../browser/actions/scroll'
import { selectOption } from '../../browser/actions/select'
import { pressKey, typeText } from '../../browser/actions/type'
import { upload } from '../../browser/actions/upload'
import type { Secrets, Typing } from '../../gate/secrets/secrets'
import type { Call, Handlers } from '../call'
import { currentPage } from './current-page'

async function perform(call: Call, work: (action: Action) => Promise<void>, rules?: ActionRules): Promise<Effects> {
  const { effects, action } = await act(await currentPage(call), call.deadline, work, rules)
  call.subject ??= action.subject
  return effects
}

const concealer =
  ({ reporter, cursor }: Call) =>
  (secret: string): void => {
    reporter.conceal(secret)
    cursor.space.passwords.add(secret)
  }

export const actHandlers = {}

export const actingHandlers = ({ secrets }: { secrets: Secrets }): Handlers<keyof typeof actCommands> => ({
  click: ({ target, ...options }, call) => perform(call, (action) => click(action, target, options)),
  doubleClick: ({ target, modifiers }, call) =>
    perform(call, (action) => click(action, target, { modifiers, twice: true })),
  hover: ({ target }, call) => perform(call, (action) => hover(action, target)),
  async fillInput({ target, text: typed }, call) {
    const { text, admit } = await secrets.typing(typed, call)
    return perform(call, (action) => fill(action, target, text, concealer(call)), { admitTyping: admit })
  },
  async typeText({ text: typed }, call) {
    const { text, admit } = await secrets.typing(typed, call)
    return perform(call, (action) => typeText(action, text, concealer(call)), { admitTyping: admit })
  },
  selectOption: ({ target, labelOrValue }, call) =>
    perform(call, (action) => selectOption(action, target, labelOrValue)),
  setChecked: ({ target, on }, call) => perform(call, (action) => setChecked(action, target, on)),
  uploadFile: ({ target, paths }, call) => perform(call, (action) => upload(action, target, [paths].flat())),
  dragAndDrop: ({ from, to }, call) => perform(call, (action) => dragAndDrop(action, from, to)),

  pressKey({ key }, call) {
    const stroke = parseStroke(key)
    // A single character may be part of a password.
    call.subject = stroke.key.text && stroke.modifiers.length === 0 && Array.from(key).length === 1 ? 'a key' : key
    return perform(call, (action) => pressKey(action, stroke))
  },

  async download(args, call) {
    const saved = await download(await currentPage(call), args, call.deadline)
    call.subject = saved.path
    return saved
  },

  async scroll({ target, x, y }, call) {
    if (x === 0 && y === 0) throw new HandError('invalid_input', 'Say how far to scroll, with x or y.', { field: 'y' })
    const result: { moved?: { x: number; y: number } } = {}
    const effects = await perform(call, async (action) => void (result.moved = await scroll(action, target, { x, y })))
    return { ...effects, ...result }
  },

  async handleDialog({ accept, text: typed }, call) {
    const { text, admit }: Partial<Typing> = typed === undefined ? {} : await secrets.typing(typed, call)
    return answerDialog(await currentPage(call), accept, text, call.deadline, { admitTyping: admit })
  },
})
