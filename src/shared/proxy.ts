import { z } from 'zod'
import { decoded } from './escapes'
import { type SecretReference, secretReference } from './secrets'

/** Chromium always leaves names to a SOCKS5 proxy, which is what `socks5h` asks for. */
const SCHEMES = new Map(
  Object.entries({
    http: 'http',
    https: 'https',
    socks: 'socks5',
    socks5: 'socks5',
    socks5h: 'socks5',
    socks4: 'socks4',
  }),
)
const PORTS: Record<string, number> = { http: 80, https: 443, socks4: 1080, socks5: 1080 }
// The last @ ends the password, which people paste unescaped.
const PARTS = /^(?:(?<scheme>\w+):\/\/)?(?:(?<username>[^:]*)(?::(?<password>.*))?@)?(?<place>[^@/?#\s]+)\/?$/s
// Anything else could add a rule of its own to Chromium's list.
const PLACE = /^(?<host>[\p{L}\p{M}\d_.-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?$/iu
const FORM = 'expected a proxy such as http://host:8080 or socks5://host:1080'

export interface Proxy {
  /** With its scheme and its port. */
  server: string
  username?: string
  password?: string | SecretReference
}

/** A bare word is taken for a slip, since a proxy has a scheme or a port. */
export function parseProxy(typed: string): Proxy | undefined {
  const { scheme: named, username, password, place = '' } = PARTS.exec(typed.trim())?.groups ?? {}
  const { host, port: given } = PLACE.exec(place.normalize('NFKC'))?.groups ?? {}
  const scheme = SCHEMES.get(named?.toLowerCase() ?? 'http')
  const hostname = host && URL.parse(`http://${host}`)?.hostname
  const port = Number(given ?? (named && PORTS[scheme ?? '']))
  if (!scheme || !hostname || !(port > 0 && port <= 65_535)) return undefined
  return {
    server: `${scheme}://${hostname}:${port}`,
    ...(username && { username: decoded(username) }),
    ...(password && { password: decoded(password) }),
  }
}

const text = z.string().max(2000)

/** An address, or Playwright's object. No message quotes it, since it may hold a password. */
export const proxy = z
  .union(
    [text, z.strictObject({ server: text, username: text.optional(), password: text.or(secretReference).optional() })],
    { error: 'expected an address, or { server, username, password }' },
  )
  .transform((given, { issues }): Proxy => {
    const { server, username, password } = typeof given === 'string' ? ({ server: given } as Proxy) : given
    const parsed = parseProxy(server)
    const whole = parsed && { ...parsed, ...(username && { username }), ...(password && { password }) }
    const refuse = (message: string): never => {
      issues.push({ code: 'custom', message, input: undefined })
      return z.NEVER
    }
    if (!whole) return refuse(FORM)
    if (whole.password && !whole.username) return refuse('a password needs a username')
    if (whole.username && whole.server.startsWith('socks'))
      return refuse("Chromium can't sign in to a SOCKS proxy. Use the proxy's HTTP port")
    return whole
  })

/** A secret is read when the proxy is given, so a stored password is text. */
export function proxyLogin(given: Proxy | null | undefined): { username: string; password: string } | undefined {
  if (!given?.username) return undefined
  return { username: given.username, password: typeof given.password === 'string' ? given.password : '' }
}
