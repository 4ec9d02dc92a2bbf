import { randomUUID } from 'node:crypto'
import { Emitter } from '../../shared/emitter'
import { HandError } from '../../shared/errors'
import type { Answer, Approval, Ask, Picture, Verdict } from '../../shared/gate'
import { describeAsk } from '../../shared/gate-wording'
import type { Flags } from '../../shared/protocol'
import type { Space } from '../browser/space'
import type { ActivityLog } from './activity-log'
import { isDeed, isForOneCommand, keyOf, keysMeeting, recordOf, type Wish } from './asks'
import type { Grants } from './grants'
import { idOf, savedWorkOf, whoOf } from './identity'
import { isStepOf } from './risk/steps'
import type { Redactor } from './redactor'
import { type Asker, waitForPerson } from './waiting'

export const PATIENCE_MS = 10 * 60_000
const MAX_PENDING = 100
/** So that one caller can't crowd out the others. */
export const MAX_PENDING_OF_A_CALLER = 20
const MAX_SHOWN_CHARS = 2 ** 20
const ASKED_EACH_TIME = new Set<Ask['kind']>(['save', 'alert', 'post', 'extension'])

const REFUSALS = {
  deny: ['the person denied it', "Don't try another way. Ask the person what they want."],
  expired: ['nobody answered for ten minutes', 'Try again when the person is at the window.'],
  approve_none: ['the app was started with --approve=none', 'Ask the person to start the app with --approve=ask.'],
  nobody_there: [
    'the app is headless, so nobody can give it',
    'Ask the person to start the app with its window, or with --approve=all.',
  ],
} as const satisfies Partial<Record<Verdict, readonly [cause: string, remedy: string]>>

interface Waiter {
  asker: Asker
  wish: Wish
  /** `again` is for a deed that was merged with one that was allowed once. */
  settle(outcome: 'allowed' | 'again' | HandError): void
}

interface Pending {
  approval: Approval
  /** Requests with the same one are shown as one. */
  signature: string
  callerId: string
  waiters: Waiter[]
  timer: NodeJS.Timeout
}

export interface ApprovalParts {
  flags: Flags
  grants: Grants
  activity: ActivityLog
  redactor: Pick<Redactor, 'data'>
}

/** The questions that wait for the person. Only the window and the tray call `answer`: no command leads to it. */
export class Approvals {
  readonly events = new Emitter<{ changed: []; asked: [approval: Approval] }>()
  readonly #pending = new Map<string, Pending>()

  constructor(private readonly parts: ApprovalParts) {}

  get mode(): Flags['approve'] {
    return this.parts.flags.approve
  }

  /** Oldest first. */
  list(): Approval[] {
    return Array.from(this.#pending.values(), ({ approval }) => approval)
  }

  /** Whether it may be done without asking anyone. */
  allows(asker: Asker, ask: Ask, space: Space | undefined = asker.cursor.existingSpace): boolean {
    if (this.mode === 'all') return true
    const wish = { identity: asker, space, ask }
    if (this.parts.grants.meet(wish, asker.job)) return true
    if (ask.kind === 'act') return isListedStep(asker)
    return keysMeeting(wish).some((key) => asker.allowedOnce?.has(key) || asker.command?.allowed?.has(key))
  }

  /**
   * Throws `permission_denied` unless it is allowed, and tells whether the person was waited for. `illustrate` is
   * called only if they are.
   */
  async ask(
    asker: Asker,
    ask: Ask,
    illustrate?: () => Promise<Picture | undefined>,
    space: Space | undefined = asker.cursor.existingSpace,
  ): Promise<boolean> {
    const wish = { identity: asker, space, ask }
    if (this.mode === 'all' && isDeed(ask)) this.#log(wish, 'approve_all')
    if (this.allows(asker, ask, space)) return false
    if (this.mode === 'none') throw this.#refuse(wish, 'approve_none')
    if (this.parts.flags.headless) throw this.#refuse(wish, 'nobody_there')
    const picture = await illustrate?.()
    await waitForPerson(asker, `Waiting for the person's approval to ${describeAsk(ask, space)}.`, async (signal) => {
      while (!this.allows(asker, ask, space) && (await this.#wait(asker, wish, picture, signal)) === 'again');
    })
    asker.deadline?.check()
    return true
  }

  answer(id: string, answer: Answer): void {
    const pending = this.#pending.get(id)
    if (!pending?.approval.answers.includes(answer)) {
      throw new HandError('invalid_input', 'That request no longer waits for an answer.', {
        remedy: 'Nothing was done.',
      })
    }
    if (answer === 'deny') return this.#deny(pending, answer)
    const [first] = pending.waiters
    const allowed = isDeed(pending.approval.ask) ? pending.waiters.slice(0, 1) : pending.waiters
    for (const waiter of allowed) this.#remember(waiter, answer)
    if (first) this.#log(first.wish, answer)
    this.#close(pending)
    for (const waiter of pending.waiters) waiter.settle(allowed.includes(waiter) ? 'allowed' : 'again')
    if (answer !== 'once') this.#releaseGranted()
  }

  #remember({ asker, wish }: Waiter, answer: Answer): void {
    // An agent's job in a Space is its whole conversation, and not one script of it.
    const job = wish.ask.kind === 'space' ? asker.job?.root : asker.job?.whole
    if (answer === 'always') this.parts.grants.add(wish)
    else if (answer === 'job' && job) this.parts.grants.add(wish, job)
    else if (isForOneCommand(wish.ask) && asker.command) (asker.command.allowed ??= new Set()).add(keyOf(wish))
    else if (!isDeed(wish.ask)) asker.allowedOnce?.add(keyOf(wish))
  }

  #releaseGranted(): void {
    for (const pending of this.#pending.values()) {
      const isGranted = ({ asker, wish }: Waiter): boolean => this.allows(asker, wish.ask, wish.space)
      for (const waiter of pending.waiters.filter(isGranted)) {
        this.#leave(pending, waiter)
        waiter.settle('allowed')
      }
    }
  }

  #wait(asker: Asker, wish: Wish, picture: Picture | undefined, signal: AbortSignal): Promise<'allowed' | 'again'> {
    signal.throwIfAborted()
    const command = commandOf(asker)
    const signature = JSON.stringify([keyOf(wish), wish.ask, isForOneCommand(wish.ask) && command])
    const known = [...this.#pending.values()].find((pending) => pending.signature === signature)
    const pending = known ?? this.#open(wish, signature, { command, picture, tabId: asker.cursor.nearestTab?.id })
    return new Promise((resolve, reject) => {
      const withdraw = (): void => {
        this.#leave(pending, waiter)
        if (pending.waiters.length === 0) this.#log(wish, 'withdrawn')
        reject(signal.reason)
      }
      const settle: Waiter['settle'] = (outcome) => {
        signal.removeEventListener('abort', withdraw)
        if (outcome instanceof HandError) reject(outcome)
        else resolve(outcome)
      }
      const waiter = { asker, wish, settle }
      signal.addEventListener('abort', withdraw)
      pending.waiters.push(waiter)
      if (known) return
      this.events.emit('changed')
      this.events.emit('asked', pending.approval)
    })
  }

  #open(wish: Wish, signature: string, shown: Pick<Approval, 'command' | 'picture' | 'tabId'>): Pending {
    const { identity, space, ask } = wish
    const callerId = idOf(identity)
    const own = [...this.#pending.values()].filter((pending) => pending.callerId === callerId)
    if (this.#pending.size >= MAX_PENDING || own.length >= MAX_PENDING_OF_A_CALLER) {
      throw new HandError('rate_limited', 'Too many requests already wait for the person.', {
        remedy: 'Wait for their answers, and ask for one thing at a time.',
      })
    }
    const askedAt = Date.now()
    const approval: Approval = {
      ...shown,
      // Redaction changes texts, not the shape.
      ...(this.parts.redactor.data({ ask, command: shown.command }) as Pick<Approval, 'ask' | 'command'>),
      id: randomUUID(),
      who: whoOf(identity),
      space: space && { id: space.id, name: space.name },
      answers: ASKED_EACH_TIME.has(ask.kind) ? ['once', 'deny'] : ['once', 'job', 'always', 'deny'],
      askedAt,
      expiresAt: askedAt + PATIENCE_MS,
    }
    const timer = setTimeout(() => this.#deny(pending, 'expired'), PATIENCE_MS)
    const pending: Pending = { approval, signature, callerId, waiters: [], timer }
    this.#pending.set(approval.id, pending)
    return pending
  }

  #leave(pending: Pending, waiter: Waiter): void {
    pending.waiters = pending.waiters.filter((other) => other !== waiter)
    if (pending.waiters.length === 0) this.#close(pending)
  }

  #close({ approval, timer }: Pending): void {
    clearTimeout(timer)
    this.#pending.delete(approval.id)
    this.events.emit('changed')
  }

  #deny(pending: Pending, verdict: 'deny' | 'expired'): void {
    this.#close(pending)
    for (const waiter of pending.waiters) waiter.settle(this.#refuse(waiter.wish, verdict))
  }

  #refuse(wish: Wish, verdict: keyof typeof REFUSALS): HandError {
    this.#log(wish, verdict)
    const [cause, remedy] = REFUSALS[verdict]
    const message = `It takes approval to ${describeAsk(wish.ask, wish.space)}, and ${cause}.`
    const otherWay = verdict === 'deny' ? undefined : otherWayTo(wish.ask)
    return new HandError('permission_denied', message, { remedy: otherWay ? `${otherWay} ${remedy}` : remedy })
  }

  #log({ identity, space, ask }: Wish, verdict: Verdict): void {
    this.parts.activity.add(identity, space, { kind: 'approval', ask: recordOf(ask), verdict })
  }
}

function otherWayTo({ kind }: Ask): string | undefined {
  if (kind === 'space') return 'A Space of your own needs none: use useOrCreateTaskSpace with a new name.'
  if (kind === 'file') return 'A relative path is in your own folder, and needs none.'
  return kind === 'page' ? 'A page that is served over HTTP needs none.' : undefined
}

function commandOf({ command }: Asker): Approval['command'] {
  if (!command) return undefined
  const { source, method, timeout: _timeout, password: _password, passphrase: _passphrase, ...args } = command.args
  const code = source ?? method
  const isShort = JSON.stringify(args).length <= MAX_SHOWN_CHARS
  return { name: command.name, code: typeof code === 'string' ? code : undefined, args: isShort ? args : undefined }
}

/** Whether this is a risky step that was approved when its schedule or webhook was saved. */
function isListedStep(asker: Asker): boolean {
  const { name = '', args = {} } = asker.command ?? {}
  return savedWorkOf(asker)?.risky.some((listed) => isStepOf(listed, name, args)) ?? false
}
