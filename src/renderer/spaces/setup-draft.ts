import type { ShownSetup } from '../../shared/space-options'
import type { BrowserKind } from '../../shared/spaces'

/** A setup as it is typed. */
export type SetupDraft = { browser: BrowserKind } & Record<
  'cdpUrl' | 'headers' | 'profile' | 'proxy' | 'username' | 'password' | 'language' | 'timezone' | 'userAgent' | 'pool',
  string
>

export const draftOf = ({ proxy, pool = [], headers: _names, ...shown }: ShownSetup): SetupDraft => ({
  browser: shown.browser,
  cdpUrl: shown.cdpUrl ?? '',
  headers: '',
  profile: shown.profile ?? '',
  proxy: proxy?.server ?? '',
  username: proxy?.username ?? '',
  password: '',
  language: shown.language ?? '',
  timezone: shown.timezone ?? '',
  userAgent: shown.userAgent ?? '',
  pool: pool.join('\n'),
})

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || [])

/** A line without a colon is kept whole, so that it is refused and not lost. */
function headerOf(line: string): [string, string] {
  const [, name = `${line} `, value = ''] = /^(.*?)(?<!\s)\s*[:：]\s*(.*)$/.exec(line) ?? []
  return [name, value]
}

/** The arguments for what was changed. The rest stays as it is stored, with the tokens that the window never sees. */
export function changesOf(draft: SetupDraft, saved: SetupDraft) {
  const { browser, username, password } = draft
  const isChanged = (...keys: (keyof SetupDraft)[]): boolean => keys.some((key) => draft[key] !== saved[key])
  const typed = (key: keyof SetupDraft): string | null | undefined =>
    isChanged(key) ? draft[key].trim() || null : undefined
  if (browser === 'own') return { browser, profile: typed('profile') ?? undefined }
  const server = draft.proxy.trim()
  // A pasted address brings its own user.
  const proxy = server.includes('@') ? server : { server, username, password }
  const pool = linesOf(draft.pool)
  return {
    browser,
    ...(browser === 'remote' && {
      cdpUrl: typed('cdpUrl') ?? undefined,
      headers: isChanged('headers') ? Object.fromEntries(linesOf(draft.headers).map(headerOf)) : undefined,
    }),
    ...(isChanged('proxy', 'username', 'password') && { proxy: server ? proxy : null }),
    language: typed('language'),
    timezone: typed('timezone'),
    userAgent: typed('userAgent'),
    ...(isChanged('pool') && { pool: pool.length > 0 ? pool : null }),
  }
}
