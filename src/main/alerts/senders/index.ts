import type { ChannelAddress, RaisedAlert } from '../../../shared/alerts'
import { DeliveryFailure } from '../failure'

export async function send(address: ChannelAddress, alert: RaisedAlert, signal: AbortSignal): Promise<void> {
  if (!('webhook' in address) || typeof address.webhook !== 'string') throw new DeliveryFailure('It is no webhook.')
  const { data, destination: _, ...fields } = alert
  const body = JSON.stringify({ ...data, ...fields })
  const headers = { 'content-type': 'application/json' }
  const { ok, status } = await fetch(address.webhook, { method: 'POST', headers, body, signal })
  if (!ok) throw new DeliveryFailure(`It answered ${status}.`)
}
