import { type Act, type ActNews, RECORDER_BINDING } from '../../shared/recording'
import { tell } from '../bindings'

const DOCUMENT = crypto.getRandomValues(new Uint32Array(2)).join('-')
let count = 0

const send = (news: ActNews): void => tell(RECORDER_BINDING, JSON.stringify(news))

/** One step of the recording, which can be told again as something else, or taken back. */
export class Note {
  readonly #id = `${DOCUMENT}-${count++}`
  act: Act | undefined

  tell(act: Act): this {
    this.act = act
    send({ id: this.#id, act })
    return this
  }

  takeBack(): void {
    if (this.act) send({ id: this.#id })
    this.act = undefined
  }
}

const LOOKS_MS = [0, 30, 100, 250, 600, 1500]
let look: (() => boolean) | undefined

/** Has `isKnown` asked what an act has led to, until it says so or the person acts again. */
export const awaitOutcome = (isKnown: () => boolean): void => void (look = isKnown)

export function lookForOutcome({ isLast = false } = {}): void {
  if (look?.() || isLast) look = undefined
}

/** Call it when the button or the key has done its part. What changes much later is the page's own doing. */
export function watchOutcome(): void {
  const awaited = look
  for (const ms of LOOKS_MS)
    setTimeout(() => look === awaited && lookForOutcome({ isLast: ms === LOOKS_MS.at(-1) }), ms)
}
