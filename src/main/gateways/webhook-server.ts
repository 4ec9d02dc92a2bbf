import { once } from 'node:events'
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http'
import { isIP } from 'node:net'
import { isRecord } from '../../shared/dotted-paths'
import { type ErrorCode, HandError, messageOf, toErrorData } from '../../shared/errors'
import type { WebhookAddress } from '../../shared/webhooks'
import { RateLimited } from '../hands/rates'
import { KeyReused, type Outcome } from '../hands/webhooks/calls'
import type { Listener, Webhooks } from '../hands/webhooks/webhooks'

const MAX_BODY_BYTES = 2 ** 20
const MAX_KEY_CHARS = 255
const MAX_CONNECTIONS = 256
const RECEIVE_MS = 30_000
const WAIT_SECONDS = { usual: 30, most: 300 }
const ROUTE = /^\/hooks\/(\w+)(?:\/runs\/([\w-]+))?\/?$/

const OF_A_REFUSAL: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  permission_denied: 403,
  rate_limited: 429,
  setup_needed: 503,
}
/** A failed run may be half done, so it gets none of the codes on which senders try again by themselves. */
const OF_A_RUN: Record<Outcome['status'], number> = {
  completed: 200,
  pending: 202,
  running: 202,
  needs_approval: 202,
  failed: 422,
  cancelled: 422,
  forgotten: 410,
}

interface Answer {
  status: number
  body: unknown
  headers?: OutgoingHttpHeaders
}

class Refusal extends HandError {
  constructor(
    readonly status: number,
    message: string,
    remedy: string,
    readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(status === 401 || status === 403 ? 'permission_denied' : 'invalid_input', message, { remedy })
  }
}

function refusePages({ headers }: IncomingMessage, { names }: WebhookAddress): void {
  // Node's own fetch sends Sec-Fetch-Mode too, and none of the others.
  if (Object.keys(headers).some((name) => /^(?:origin$|sec-fetch-(?!mode$))/.test(name))) {
    throw new Refusal(403, 'A web page may not call a webhook.', 'Call it from a program or a server.')
  }
  // A site can make a name of its own lead here.
  const host = URL.parse(`http://${headers.host}`)?.hostname.replaceAll(/[[\]]/g, '') ?? ''
  if (!isIP(host) && host !== 'localhost' && !names.includes(host)) {
    throw new Refusal(403, 'Webhooks do not answer to that host name.', 'Add it with `hand webhook address --names`.')
  }
}

async function readBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const tooLarge = new Refusal(413, `The body is over ${MAX_BODY_BYTES / 2 ** 20} MB.`, 'Send less at a time.')
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    if ((bytes += chunk.length) > MAX_BODY_BYTES) throw tooLarge
    chunks.push(chunk)
  }
  const remedy = 'Send a JSON object in UTF-8, or no body.'
  let body: unknown
  try {
    body = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)).trim() || '{}')
  } catch (error) {
    throw new Refusal(400, `The body is not JSON: ${messageOf(error)}`, remedy)
  }
  if (isRecord(body)) return body
  throw new Refusal(400, 'The body is no JSON object.', remedy)
}

function secondsToWait({ searchParams }: URL, usual: number): number {
  // An input that was put in the address would be dropped without a word.
  const other = searchParams.keys().find((name) => name !== 'wait')
  if (other !== undefined) throw new Refusal(400, `The address can't take ${other}.`, 'Send inputs in the body.')
  const seconds = Number(searchParams.get('wait') ?? usual)
  if (seconds >= 0 && seconds <= WAIT_SECONDS.most) return seconds
  throw new Refusal(400, `wait takes 0 to ${WAIT_SECONDS.most} seconds.`, 'Ask about the run again later.')
}

function idempotencyKey({ headers }: IncomingMessage): string | undefined {
  const key = headers['idempotency-key']?.toString()
  if (key === undefined || (key !== '' && key.length <= MAX_KEY_CHARS)) return key
  throw new Refusal(400, `Idempotency-Key takes 1 to ${MAX_KEY_CHARS} characters.`, 'Use a UUID, for example.')
}

async function serve(request: IncomingMessage, webhooks: Webhooks, signal: AbortSignal): Promise<Answer> {
  const url = URL.parse(request.url ?? '', 'http://localhost')
  const [, id, askedAbout] = ROUTE.exec(url?.pathname ?? '') ?? []
  if (!url || !id) throw new Refusal(404, 'There is nothing at this address.', 'Use the address of a webhook.')
  const [, token = ''] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? []
  const authenticate = () => {
    const webhook = webhooks.authenticate(id, token)
    if (webhook) return webhook
    const remedy = 'Send the header "Authorization: Bearer TOKEN".'
    throw new Refusal(401, 'No webhook has that address and that token.', remedy, { 'www-authenticate': 'Bearer' })
  }
  const webhook = authenticate()
  const allow = askedAbout ? 'GET' : 'POST'
  if (request.method !== allow) throw new Refusal(405, `This address takes ${allow}.`, `Use ${allow}.`, { allow })
  const seconds = secondsToWait(url, askedAbout ? 0 : WAIT_SECONDS.usual)
  const start = async (): Promise<string> => {
    const [key, body] = [idempotencyKey(request), await readBody(request)]
    // Its token may have ended while the body came.
    return webhooks.calls.start(authenticate(), body, key)
  }
  const outcome = await webhooks.calls.outcome(webhook, askedAbout ?? (await start()), seconds, signal)
  if (!outcome) throw new Refusal(404, 'This webhook has started no such run.', 'Use the id that it answered with.')
  return { status: OF_A_RUN[outcome.status], body: outcome, headers: { location: `/hooks/${id}/runs/${outcome.id}` } }
}

function answerTo(thrown: unknown): Answer {
  const error = toErrorData(thrown)
  const body = { status: 'refused', error }
  if (thrown instanceof Refusal) return { status: thrown.status, body, headers: thrown.headers }
  if (thrown instanceof RateLimited)
    return { status: 429, body, headers: { 'retry-after': String(thrown.retrySeconds) } }
  return { status: thrown instanceof KeyReused ? 409 : (OF_A_REFUSAL[error.code] ?? 500), body }
}

function send(response: ServerResponse, { status, body, headers }: Answer): void {
  const fixed = { 'content-type': 'application/json', 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }
  // What is left of a refused body is thrown away, so that its sender gets to read the answer.
  response.req.resume()
  response.writeHead(status, { ...headers, ...fixed }).end(`${JSON.stringify(body)}\n`)
}

/** The door for HTTP requests. */
export async function listenForWebhooks(address: WebhookAddress, webhooks: Webhooks): Promise<Listener> {
  const limits = { requestTimeout: RECEIVE_MS, headersTimeout: RECEIVE_MS, connectionsCheckingInterval: RECEIVE_MS / 6 }
  const server = createServer(limits, async (request, response) => {
    const gone = new AbortController()
    response.on('close', () => gone.abort())
    try {
      refusePages(request, address)
      send(response, await serve(request, webhooks, gone.signal))
    } catch (error) {
      send(response, answerTo(error))
    }
  })
  server.maxConnections = MAX_CONNECTIONS
  await once(server.listen(address.port, address.host), 'listening')
  server.on('error', console.error)
  return {
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}
