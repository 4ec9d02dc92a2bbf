import { type ChannelAddress, type Guarded, kindOf } from '../../shared/alerts'

export function endpointOf(address: Exclude<ChannelAddress, { email: unknown }>): Guarded {
  return Reflect.get(address, kindOf(address) ?? '')
}

/** What may be shown of an address: its path is often the whole credential. */
export function recipientOf(address: ChannelAddress): string {
  if ('email' in address) return [address.email].flat().join(', ')
  const endpoint = endpointOf(address)
  return typeof endpoint === 'string' ? new URL(endpoint).host : `{{secret.${endpoint.secret}}}`
}
