import { createHmac } from 'node:crypto'
import { Deadline } from '../../../shared/deadline'
import { isRecord } from '../../../shared/dotted-paths'
import { type ErrorData, HandError } from '../../../shared/errors'
import type { Run, RunStatus } from '../../../shared/runs'
import type { Dispatcher } from '../../commands/dispatcher'
import type { Runs } from '../../runs/runs'
import type { Vault } from '../../storage/vault'
import type { Hands } from '../hands'
import { RateLimited, type Rates } from '../rates'
import { changesIn, withChanges } from './open-inputs'
import type { Webhook, WebhookStore } from './store'

const MAX_UNDER_WAY = 100
const BUSY_RETRY_SECONDS = 30

/** What a webhook keeps encrypted. */
export interface Sealed {
  input: Record<string, unknown>
  /** Keeps a password in a request from being guessed from its fingerprint. */
  salt: string
}

export interface Outcome {
  id: string
  /** `forgotten` has ended, and is no longer in the history. */
  status: RunStatus | 'forgotten'
  waitingFor?: string
  result?: unknown
  error?: ErrorData
}

export interface CallsParts {
  store: WebhookStore
  hands: Hands
  runs: Runs
  rates: Rates
  dispatcher: Dispatcher
  vault: Vault
}

export class KeyReused extends HandError {
  constructor() {
    super('invalid_input', 'That Idempotency-Key was used for a request with another body.', {
      remedy: 'Give each request a key of its own.',
    })
  }
}

const inKeyOrder = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value

/** The runs that requests start. A run goes on whether or not its caller waits. */
export class WebhookCalls {
  /** By webhook and key: requests whose run has no record yet. */
  readonly #starting = new Map<string, { fingerprint: string; runId: Promise<string> }>()
  readonly #underWay = new Set<{ webhookId: string; stopper: AbortController }>()

  constructor(private readonly parts: CallsParts) {}

  /** Gives the id of the run, which is an earlier one if its key has been seen. A refusal uses up no key. */
  async start(webhook: Webhook, body: Record<string, unknown>, key: string | undefined): Promise<string> {
    const { store, vault } = this.parts
    const { input, salt }: Sealed = JSON.parse(vault.open(webhook.sealed))
    const changes = changesIn(body, webhook.open)
    const fingerprint = createHmac('sha256', salt)
      .update(JSON.stringify(Object.fromEntries(changes), inKeyOrder))
      .digest('hex')
    const name = `${webhook.id} ${key}`
    const earlier = key === undefined ? undefined : (this.#starting.get(name) ?? store.callWithKey(webhook, key))
    if (earlier && earlier.fingerprint !== fingerprint) throw new KeyReused()
    if (earlier) return earlier.runId

    this.#admit(webhook)
    const runId = this.#run(webhook, withChanges(input, changes), ({ id }) =>
      store.addCall(webhook, { runId: id, key, fingerprint }),
    )
    if (key === undefined) return runId
    this.#starting.set(name, { fingerprint, runId })
    return runId.finally(() => this.#starting.delete(name))
  }

  /** How a run of this webhook stands once it has ended, or after `seconds`. */
  async outcome(webhook: Webhook, id: string, seconds: number, signal: AbortSignal): Promise<Outcome | undefined> {
    const { runs, store } = this.parts
    if (!store.hasStarted(webhook, id)) return undefined
    if (seconds > 0 && runs.isUnderWay(id)) {
      using patience = new Deadline(Infinity, signal)
      const { promise, resolve } = Promise.withResolvers<void>()
      patience.onEnd(runs.events.on('changed', (run) => run.id === id && run.endedAt !== undefined && resolve()))
      await patience.within(seconds * 1000, promise)
    }
    if (!runs.has(id)) return { id, status: 'forgotten' }
    const { status, waitingFor, result, error } = runs.detail(id)
    return { id, status, waitingFor, result, error }
  }

  stopAll({ id }: Webhook): void {
    const reason = new HandError('cancelled', 'Its webhook was removed.')
    for (const { webhookId, stopper } of this.#underWay) if (webhookId === id) stopper.abort(reason)
  }

  #admit({ id, rate }: Webhook): void {
    if ([...this.#underWay].filter(({ webhookId }) => webhookId === id).length >= MAX_UNDER_WAY) {
      throw new RateLimited(`${MAX_UNDER_WAY} runs of this webhook are under way.`, BUSY_RETRY_SECONDS)
    }
    this.parts.rates.count(`webhook ${id}`, { maxRequests: rate, windowSeconds: 60 }, 'This webhook')
  }

  /** `onBegin` comes before any of the work, and calls the run off if it throws. */
  #run(webhook: Webhook, input: Record<string, unknown>, onBegin: (run: Run) => void): Promise<string> {
    const { hands, dispatcher } = this.parts
    const { promise, resolve, reject } = Promise.withResolvers<string>()
    const call = { webhookId: webhook.id, stopper: new AbortController() }
    const work = async (): Promise<void> => {
      using context = dispatcher.actAs(webhook.authority, { signal: call.stopper.signal })
      await hands.run({ ...webhook.target, input }, context, {
        trigger: 'webhook',
        approvedVersion: webhook.version,
        onBegin(run) {
          onBegin(run)
          resolve(run.id)
        },
      })
    }
    this.#underWay.add(call)
    // Once it has begun, its record tells how it failed.
    void work()
      .catch(reject)
      .finally(() => this.#underWay.delete(call))
    return promise
  }
}
