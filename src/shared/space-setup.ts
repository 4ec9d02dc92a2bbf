import { z } from 'zod'
import { cdpUrl, endpointHeaders, endpointUrl } from './endpoints'
import { HandError } from './errors'
import { decoded } from './escapes'
import { spaceOptions } from './space-options'
import { type BrowserKind, browserKind } from './spaces'

export { cdpUrl, endpointHeaders, endpointUrl }

/** A part of an address that is shorter is a word such as `true` or `devtools`, and no token. */
const MIN_TOKEN_LENGTH = 16
const TOKEN_NAME = /token|key|secret|pass|auth|sig|credential/i

/** What a caller says of a Space's browser and options. */
export const givenSetup = z.object({
  browser: browserKind
    .optional()
    .describe("embedded (the default), chrome (launched for it), own (the person's running one) or remote."),
  cdpUrl: cdpUrl.optional().describe('The DevTools endpoint of the browser that backs it.'),
  headers: endpointHeaders.optional().describe('Sent to that endpoint.'),
  profile: z
    .string()
    .trim()
    .min(1)
    .max(4096)
    .optional()
    .describe('For own: chrome, edge, chromium, brave, or the absolute path of a user data folder.'),
  ...spaceOptions.shape,
})
export type GivenSetup = z.infer<typeof givenSetup>

/** It may hold tokens and passwords, so it is stored sealed and never leaves the main process. */
export const spaceSetup = givenSetup.required({ browser: true })
export type SpaceSetup = z.infer<typeof spaceSetup>

export const EMBEDDED: SpaceSetup = { browser: 'embedded' }

const misfit = (field: string, message: string, remedy?: string): HandError =>
  new HandError('invalid_input', message, { field, remedy })

function kindOf({ browser, cdpUrl: address, profile }: GivenSetup, old?: BrowserKind): BrowserKind {
  if (browser) return browser
  if (profile) return 'own'
  if (address) return old === 'own' ? old : 'remote'
  return old ?? 'embedded'
}

/** The setup that results when a caller gives some of it. What is left out stays as it was. */
export function settleSetup(given: GivenSetup, old?: SpaceSetup): SpaceSetup {
  const browser = kindOf(given, old?.browser)
  if (old && old.browser !== browser) {
    throw misfit('browser', `The Space exists, and its browser is "${old.browser}".`, 'Choose another name.')
  }
  const { cdpUrl: oldUrl, headers, profile, ...rest } = old ?? {}
  const isSameHost = !given.cdpUrl || endpointUrl(given.cdpUrl)?.host === endpointUrl(oldUrl ?? '')?.host
  // One host's token must not go to another.
  const place = given.profile
    ? {}
    : { cdpUrl: oldUrl, headers: isSameHost ? headers : undefined, profile: given.cdpUrl ? undefined : profile }
  const entries = [rest, place, given, { browser }].flatMap((part) => Object.entries(part))
  const setup = spaceSetup.parse(Object.fromEntries(entries.filter(([, value]) => value !== undefined)))
  if (browser === 'remote' && !setup.cdpUrl) throw misfit('cdpUrl', 'A remote browser needs a cdpUrl.')
  if (setup.cdpUrl && browser !== 'remote' && browser !== 'own')
    throw misfit('cdpUrl', `The browser "${browser}" takes no cdpUrl.`)
  if (setup.headers && !setup.cdpUrl) throw misfit('headers', 'Headers go with a cdpUrl.')
  if (setup.profile && (browser !== 'own' || setup.cdpUrl))
    throw misfit('profile', 'A profile is for the browser "own", in place of a cdpUrl.')
  return setup
}

/** What lets its holder into an endpoint, and so is hidden in all output. */
export function tokensOf({ cdpUrl: address, headers = {} }: Pick<GivenSetup, 'cdpUrl' | 'headers'>): string[] {
  const url = endpointUrl(address ?? '')
  const named = [...(url?.searchParams ?? []), ...Object.entries(headers)]
  const values = named.filter(([name, value]) => TOKEN_NAME.test(name) || value.length >= MIN_TOKEN_LENGTH)
  const inPlace = [url?.username ?? '', ...(url?.pathname.split('/') ?? [])]
  return [
    ...values.map(([, value]) => value.replace(/^(?:Bearer|Basic|Token) +/i, '')),
    ...inPlace.filter((part) => part.length >= MIN_TOKEN_LENGTH).map(decoded),
    decoded(url?.password ?? ''),
  ].filter(Boolean)
}

/** An endpoint as it may be shown: without its path, query and user. */
export function shownEndpoint(address: string): string {
  const url = endpointUrl(address)
  return url ? `${url.protocol}//${url.host}` : ''
}
