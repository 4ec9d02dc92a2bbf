import { HandError } from '../../../shared/errors'

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'ws:': 80, 'https:': 443, 'wss:': 443 }
const SECURE = new Set(['https:', 'wss:'])
const HOST = /^(?:[\w-]+(?:\.[\w-]+)*|\[.+\])$/
const MAX_HOST_CHARS = 253

/** A host with its subdomains. If it names a port or HTTPS, it is only that. */
export interface Site {
  host: string
  port: number | undefined
  needsHttps: boolean
}

const hostOf = (url: URL): string => url.hostname.replace(/\.$/, '')

/** Reads a site as people type or paste it. */
export function parseSite(typed: string): Site | undefined {
  const text = typed
    .normalize('NFKC')
    .trim()
    .replace(/^\*:\/\//, '')
    .replace(/^(\w+:\/\/)?\*?\./, '$1')
  const url = /^[/\\]/.test(text) ? null : URL.parse(/^\w+:\/\//.test(text) ? text : `http://${text}`)
  if (!url || !DEFAULT_PORTS[url.protocol] || url.username) return undefined
  const host = hostOf(url)
  if (host.length > MAX_HOST_CHARS || !HOST.test(host)) return undefined
  // The URL drops a port that is its scheme's default.
  const port = /^(?:\w+:\/\/)?[^/?#]*:(\d+)(?:[/?#]|$)/.exec(text)?.[1]
  return { host, port: port ? Number(port) : undefined, needsHttps: SECURE.has(url.protocol) }
}

export const notASite = (typed: string, cause = 'is not a site'): HandError =>
  new HandError('invalid_input', `${JSON.stringify(typed.slice(0, 200))} ${cause}.`, {
    field: 'sites',
    remedy: 'Give a host, such as example.com, which covers its subdomains.',
  })

/** One entry may hold several sites. A comma in a pasted address's query separates nothing. */
export const splitSites = (typed: readonly string[]): string[] =>
  typed
    .flatMap((entry) => entry.split(/\s+/))
    .flatMap((word) => word.replace(/[?#].*/, '').split(/[,;，；、]/))
    .filter(Boolean)

/** Sites in the form in which they are kept and shown, each once. */
export function tidySites(typed: readonly string[]): string[] {
  const tidy = splitSites(typed).map((one) => {
    const site = parseSite(one)
    if (!site) throw notASite(one)
    return `${site.needsHttps ? 'https://' : ''}${site.host}${site.port === undefined ? '' : `:${site.port}`}`
  })
  return [...new Set(tidy)]
}

/** Gives the test of whether an address is on one of the sites. Its cost does not grow with their number. */
export function siteMatcher(sites: readonly string[]): (address: string) => boolean {
  const byHost = Map.groupBy(
    sites.flatMap((site) => parseSite(site) ?? []),
    ({ host }) => host,
  )
  return (address) => {
    const url = URL.parse(address.replace(/^blob:/, ''))
    const defaultPort = url && DEFAULT_PORTS[url.protocol]
    if (!url || !defaultPort) return false
    const fits = ({ port, needsHttps }: Site): boolean =>
      (port === undefined || port === Number(url.port || defaultPort)) && (!needsHttps || SECURE.has(url.protocol))
    return hostOf(url)
      .split('.')
      .some((_, index, labels) => byHost.get(labels.slice(index).join('.'))?.some(fits))
  }
}

/** How an error names the site of an address. Its path and query may hold anything. */
export function placeOf(address: string): string {
  const origin = URL.parse(address)?.origin
  return origin && origin !== 'null' ? origin : 'a page that is on no site'
}
