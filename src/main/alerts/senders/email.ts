import { createTransport } from 'nodemailer'
import type { AddressOf, RaisedAlert } from '../../../shared/alerts'
import { valueAt } from '../../../shared/dotted-paths'
import { messageOf } from '../../../shared/errors'
import { DeliveryFailure } from '../failure'
import { cut, linkOf, oneLine } from './text'

const TLS_PORT = 465
const SUBMISSION_PORT = 587
const TIMEOUT_MS = 20_000
const TEXT_BYTES = 100_000

export async function sendEmail({ email, smtp }: AddressOf<'email'>, pass: string | undefined, alert: RaisedAlert) {
  const { host, user } = smtp
  const port = smtp.port ?? (smtp.security === 'tls' ? TLS_PORT : SUBMISSION_PORT)
  const isLocal = /^(?:localhost|127\.[\d.]+|::1)$/i.test(host)
  const security = smtp.security ?? (port === TLS_PORT ? 'tls' : isLocal ? 'none' : 'starttls')
  const to = [email].flat()
  const transport = createTransport({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: user === undefined ? undefined : { user, pass },
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  })
  const { rejected } = await transport
    .sendMail({
      from: { name: 'Browser Hand', address: smtp.from ?? (user?.includes('@') ? user : (to[0] ?? '')) },
      to,
      subject: oneLine(alert.title),
      text: [cut(alert.text, TEXT_BYTES), linkOf(alert)].filter(Boolean).join('\n\n'),
      date: new Date(alert.time),
      messageId: `<${alert.id}@browser-hand>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    })
    .catch((error: unknown) => {
      const isRefusal = Number(valueAt(error, 'responseCode')) >= 500
      throw new DeliveryFailure(`${host} did not take the mail: ${oneLine(messageOf(error))}`, { isRefusal })
    })
  if (rejected.length > 0)
    throw new DeliveryFailure(`${host} refused the recipient ${rejected.join(', ')}`, { isFinal: true })
}
