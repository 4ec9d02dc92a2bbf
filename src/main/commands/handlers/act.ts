import type { actCommands, Effects } from '../../../shared/commands/act'
import { HandError } from '../../../shared/errors'
import { MASK } from '../../../shared/runs'
import type { TypedText } from '../../../shared/secrets'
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
import { keepOnce } from '../../files/copies'
import type { Gate } from '../../gate/gate'
import { isPerson, savedWorkOf } from '../../gate/identity'
import type { Secrets, Typing } from '../../gate/secrets/secrets'
import type { AllowedSites } from '../../gate/sites/allowed-sites'
import type { Call, Handlers } from '../call'
import { currentPage } from './current-page'
import { permitting } from './permit'

interface ActParts {
  gate: Gate
  secrets: Secrets
  sites: AllowedSites
}

type Conceal = (secret: string) => void

const concealer =
  ({ reporter, cursor }: Call): Conceal =>
  (secret) => {
    reporter.conceal(secret)
    cursor.space.passwords.add(secret)
  }

/** A field that did not take a secret holds a part of it, which no redactor would know. */
function withoutContent(error: unknown): never {
  if (!(error instanceof HandError)) throw error
  const message = error.message.replace(/(?<=(?:it holds|put back|can't hold) )"(?:[^"\\]|\\.)*"/, MASK)
  throw new HandError(error.code, message, { remedy: error.remedy, ...error.place })
}

export function actHandlers({ gate, secrets, sites }: ActParts): Handlers<keyof typeof actCommands> {
  const rulesOf = (call: Call, admitTyping?: Typing['admit']): ActionRules => ({
    permit: permitting(gate.approvals, call),
    admitTyping,
  })

  async function perform(
    call: Call,
    work: (action: Action) => Promise<void>,
    admit?: Typing['admit'],
  ): Promise<Effects> {
    const { effects, action } = await act(await currentPage(call), call.deadline, work, rulesOf(call, admit))
    call.subject ??= action.subject
    const { popup } = action.aftermath
    if (popup && effects.newTab) {
      const lead = "The action was done, but it can't open"
      sites.admit(popup.space.id, effects.newTab.url || popup.url, lead)
    }
    return effects
  }

  const typingOf = (typed: TypedText, call: Call): Promise<Typing> =>
    secrets.typing(typed, { caller: call.caller, reporter: { conceal: concealer(call) } })

  function type(
    typed: TypedText,
    call: Call,
    enter: (action: Action, text: string, conceal: Conceal) => Promise<void>,
  ): Promise<Effects> {
    const start = ({ text, admit }: Typing): Promise<Effects> =>
      perform(call, (action) => enter(action, text, concealer(call)), admit)
    // Plain text starts in this very turn, so that commands keep their order.
    return typeof typed === 'string' ? start({ text: typed }) : typingOf(typed, call).then(start).catch(withoutContent)
  }

  return {
    click: ({ target, ...options }, call) => perform(call, (action) => click(action, target, options)),
    doubleClick: ({ target, modifiers }, call) =>
      perform(call, (action) => click(action, target, { modifiers, twice: true })),
    hover: ({ target }, call) => perform(call, (action) => hover(action, target)),
    fillInput: ({ target, text }, call) => type(text, call, (action, ...entry) => fill(action, target, ...entry)),
    typeText: ({ text }, call) => type(text, call, typeText),
    selectOption: ({ target, labelOrValue }, call) =>
      perform(call, (action) => selectOption(action, target, labelOrValue)),
    setChecked: ({ target, on }, call) => perform(call, (action) => setChecked(action, target, on)),
    uploadFile: ({ target, paths }, call) => perform(call, (action) => upload(action, target, [paths].flat())),
    dragAndDrop: ({ from, to }, call) => perform(call, (action) => dragAndDrop(action, from, to)),

    pressKey({ key }, call) {
      const stroke = parseStroke(key)
      // A single character may be part of a password.
      call.subject = stroke.key.text && stroke.modifiers.length === 0 && Array.from(key).length === 1 ? 'a key' : key
      const onPassword = (): void => void (call.isSecretKey = Array.from(key).length === 1)
      return perform(call, (action) => pressKey(action, stroke, onPassword))
    },

    async download(args, call) {
      const saved = await download(await currentPage(call), args, call.deadline, rulesOf(call))
      // A schedule would otherwise save the same file at each run.
      const path = savedWorkOf(call)?.kind === 'schedule' && !saved.skipped ? await keepOnce(saved.path) : saved.path
      call.subject = path
      return path === saved.path ? saved : { ...saved, path, skipped: true }
    },

    async scroll({ target, x, y }, call) {
      if (x === 0 && y === 0)
        throw new HandError('invalid_input', 'Say how far to scroll, with x or y.', { field: 'y' })
      const result: { moved?: { x: number; y: number } } = {}
      const effects = await perform(
        call,
        async (action) => void (result.moved = await scroll(action, target, { x, y })),
      )
      return { ...effects, ...result }
    },

    async handleDialog({ accept, text: typed }, call) {
      const { text, admit }: Partial<Typing> = typed === undefined ? {} : await typingOf(typed, call)
      // The window shows a page's dialog, and this is how the person's own answer comes.
      const rules = isPerson(call) && !call.job?.parent ? {} : rulesOf(call)
      const page = await currentPage(call)
      if (accept && page.dialog) admit?.(page.dialog.origin)
      return answerDialog(page, accept, text, call.deadline, rules)
    },
  }
}
