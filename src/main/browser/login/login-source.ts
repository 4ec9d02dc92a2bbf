import { z } from 'zod'
import { HandError } from '../../../shared/errors'
import { type OriginState, originState } from '../../../shared/storage-state'
import { validate } from '../../../shared/validate'
import { parseJson } from '../../../shared/json'
import { readText } from '../../files/read'
import { type CookieEntry, cookieEntry } from './cookie-entry'
import { parseCookiesTxt } from './cookies-txt'

const MAX_COOKIES = 20_000
const MAX_ORIGINS = 5000

/** A login to import, checked from end to end. */
export interface LoginSource {
  cookies: CookieEntry[]
  origins: OriginState[]
}

const cookieList = z.array(z.unknown()).max(MAX_COOKIES, `at most ${MAX_COOKIES} cookies are taken at once`)

const state = z
  .object({
    cookies: cookieList.optional(),
    origins: z.array(z.unknown()).max(MAX_ORIGINS, `at most ${MAX_ORIGINS} origins are taken at once`).optional(),
  })
  .refine(({ cookies, origins }) => cookies ?? origins, 'expected a list of cookies, or "cookies" and "origins"')

export function parseCookies(list: unknown, source: string): CookieEntry[] {
  return validate(cookieList, list, source).map((entry, index) =>
    validate(cookieEntry, entry, `${source}, cookie ${index + 1}`),
  )
}

function parseState(json: unknown, source: string): LoginSource {
  const { cookies = [], origins = [] } = Array.isArray(json) ? { cookies: json } : validate(state, json, source)
  return {
    cookies: parseCookies(cookies, source),
    origins: origins.map((origin, index) => validate(originState, origin, `${source}, origin ${index + 1}`)),
  }
}

/** Tells the format by the content: extensions save JSON as .txt too. */
export function parseLogin(text: string, source: string): LoginSource {
  if (/^\s*(\{|\[(?![\da-f:]+\]\s+(true|false)))/i.test(text)) return parseState(parseJson(text, source), source)
  const cookies = parseCookiesTxt(text, source, MAX_COOKIES + 1)
  if (cookies.length === 0) {
    throw new HandError('invalid_input', `${source} holds no cookies.`, { remedy: 'Sign in, then export it again.' })
  }
  validate(cookieList, cookies, source)
  return { cookies, origins: [] }
}

export async function readLogin(source: string | object): Promise<LoginSource> {
  return typeof source === 'string' ? parseLogin(await readText(source), source) : parseState(source, 'storageState')
}
