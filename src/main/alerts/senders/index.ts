import { type ChannelAddress, type Guarded, kindOf, type RaisedAlert } from '../../../shared/alerts'
import { messageOf } from '../../../shared/errors'
import { Redactor } from '../../gate/redactor'
import { DeliveryFailure } from '../failure'
import { endpointOf } from '../recipient'
import { type Fetch, poster } from './post'
import { SERVICES } from './services'

const TIMEOUT_MS = 20_000

export interface SenderParts {
  fetch: Fetch
  /** The value of a named secret, if it may go to that place. */
  secret(name: string, place?: string): string
}

/** Resolves once the service has said that it took the alert. It rejects with a DeliveryFailure. */
export async function send(parts: SenderParts, address: ChannelAddress, alert: RaisedAlert, signal: AbortSignal) {
  const credentials = new Redactor()
  function read(value: Guarded | undefined, place?: string): string | undefined {
    const text = typeof value === 'object' ? parts.secret(value.secret, place) : value
    if (text) credentials.add(text)
    return text
  }
  try {
    if ('email' in address) {
      const { sendEmail } = await import('./email')
      return await sendEmail(address, read(address.smtp.password, address.smtp.host), alert)
    }
    const url = URL.parse(read(endpointOf(address)) ?? '')
    const kind = kindOf(address)
    if (!url || !/^https?:$/.test(url.protocol) || !kind || kind === 'email')
      throw new Error('The secret holds no http or https address')
    // An error may quote the request.
    const pieces = [...url.pathname.split('/'), ...url.searchParams.values()].filter(({ length }) => length >= 12)
    for (const piece of [url.password, ...pieces]) read(piece)
    const key = read('secret' in address ? address.secret : 'token' in address ? address.token : undefined, url.origin)
    const post = poster(parts.fetch, AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]))
    await SERVICES[kind]({ url, key, alert, post })
  } catch (error) {
    throw new DeliveryFailure(credentials.text(messageOf(error)), error instanceof DeliveryFailure ? error.facts : {})
  }
}
