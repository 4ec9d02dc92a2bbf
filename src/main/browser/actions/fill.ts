import type { Target } from '../../../shared/commands/define'
import { HandError } from '../../../shared/errors'
import type { BegunFill, NodeId } from '../../../shared/in-page/agent'
import { unawaited } from '../cdp'
import type { PageDocument } from '../document'
import { Refused, unlessGone } from '../refused'
import { spell, withTarget } from '../targets'
import type { Action } from './action'
import { type Aim, aim } from './aim'
import { addressOf, insertInto } from './insert'
import { Keyboard } from './keyboard'
import { parseStroke } from './keys'

const SELECT_ALL = parseStroke('ControlOrMeta+A')
const DELETE = parseStroke('Backspace')
const MAX_SLIDER_STEPS = 2000

interface Replacing {
  isEditor?: boolean
  /** If aiming has seen to that. */
  begun?: BegunFill
  /** Is called once the text has been sent. */
  onSent?(): void
}

/** Replaces what a text field or an editor holds. It refuses if the page got none of it. */
export async function replaceText(
  action: Action,
  document: PageDocument,
  node: NodeId,
  text: string,
  { isEditor, onSent, begun }: Replacing = {},
): Promise<void> {
  const keyboard = new Keyboard(action.page.cdp)
  if (begun === undefined) begun = await document.ask('beginFill', node, text)
  if (!begun) return
  const { fitted, armed } = begun
  const insert = (): Promise<void> =>
    action.rules.admitTyping && !isEditor ? insertInto(document, node, fitted) : keyboard.insert(fitted)
  const { landing, taker } = await action.underGuard(document, armed, async () => {
    // An editor keeps a selection of its own, which only its keys are sure to change.
    if (isEditor) await keyboard.press(SELECT_ALL).then(() => document.ask('settle'))
    await (fitted ? Promise.all([insert(), keyboard.endComposing()]) : keyboard.press(DELETE))
    onSent?.()
  })
  if (landing === 'missed')
    throw new Refused({ code: 'not_actionable', message: `The focus went to ${taker} before the text came.` })
}

/** Walks an ARIA slider to a value with its arrow keys. */
async function slideTo(action: Action, { document, node, label }: Aim, text: string): Promise<void> {
  const wanted = Number(text.trim() || NaN)
  if (Number.isNaN(wanted))
    throw new HandError('not_actionable', `${label} takes a number, and not ${JSON.stringify(text)}.`)
  const keyboard = new Keyboard(action.page.cdp)
  let value = await document.ask('sliderValue', node, wanted)
  for (let steps = 0; value !== wanted && steps < MAX_SLIDER_STEPS; steps++) {
    const before = value
    await action.guarded(document, 'text', node, () =>
      keyboard.press(parseStroke(wanted > before ? 'ArrowUp' : 'ArrowDown')),
    )
    value = await document.ask('sliderValue', node, wanted)
    if (Math.abs(wanted - value) >= Math.abs(wanted - before) || (wanted - value) * (wanted - before) < 0) break
    action.deadline.renewDefault(5)
  }
  if (value !== wanted)
    throw new HandError('not_actionable', `${label} can't be set to ${wanted}. It stands at ${value}.`)
}

/** `conceal` is told of a text that is about to go into a password field. */
export async function fill(
  action: Action,
  target: Target,
  text: string,
  conceal: (secret: string) => void,
): Promise<void> {
  /** Gives the page's word on the text as a promise of its own, since a refusal there must not be tried again. */
  const put = async (aimed: Aim): Promise<{ confirmed?: Promise<void> }> => {
    const { document, node, field, begun } = aimed
    let confirmed: Promise<void> | undefined
    const confirm = (): void => unawaited((confirmed ??= document.ask('confirmFill', node, text)))
    action.rules.admitTyping?.(addressOf(document.frame))
    if (field === 'password') conceal(text)
    if (field === 'slider') return slideTo(action, aimed, text).then(() => ({}))
    if (field === 'value') {
      action.commit(document)
      await document.ask('setValue', node, text).catch(unlessGone)
    } else await replaceText(action, document, node, text, { isEditor: field === 'editor', onSent: confirm, begun })
    confirm()
    return { confirmed }
  }
  // A secret's field is not touched before its site has been admitted.
  const next = action.rules.admitTyping ? undefined : { text }
  const { confirmed } = await withTarget(
    action.page,
    target,
    action.deadline,
    async (located, tries) => put(await aim(action, located, 'fill', tries, next)),
    { waitingFor: `${spell(target)} to take text` },
  )
  await confirmed?.catch((error: unknown) => {
    if (error instanceof Refused) Object.assign(error.place, { target: spell(target) })
    throw error
  })
}
