import { isDeepStrictEqual } from 'node:util'
import { HandError, messageOf } from '../../../shared/errors'
import type { Cookie } from '../../../shared/spaces'
import type { Disk } from '../../storage/disk'
import type { Backend } from '../backend'
import { unawaited } from '../cdp'
import type { Page } from '../page'
import type { Login } from './login'
import type { LoginFile, SavedLogin } from './login-file'
import { PageWatcher } from './page-watcher'
import { Places } from './places'
import { isPprLock } from './ppr-cookie'
import { SessionAreas } from './session-areas'

const SAVE_DELAY_MS = 200
const RETRY_MS = 2000
/** A browser whose cookies we keep in a jar doesn't say when they change, so it is asked. */
const FLUSH_INTERVAL_MS = 1000

export const identityOf = ({ name, domain, path }: Cookie): string => JSON.stringify([name, domain, path])

/** Makes the browser's cookies those that were saved. */
async function replaceCookies(backend: Backend, saved: Cookie[]): Promise<void> {
  const present = new Map((await backend.getCookies()).map((cookie) => [identityOf(cookie), cookie]))
  const changed = saved.filter((cookie) => !isDeepStrictEqual(cookie, present.get(identityOf(cookie))))
  for (const cookie of saved) present.delete(identityOf(cookie))
  const expired = Array.from(present.values(), (cookie) => ({ ...cookie, expires: 1 }))
  await Promise.allSettled([...changed, ...expired].map((cookie) => backend.setCookie(cookie)))
  await backend.flush()
}

/** Once a disk has been full, Chromium may write no more cookies until it restarts. The file then takes them all. */
type DiskState = Pick<Disk, 'hasBeenFull'>

/** Puts a saved login back. An ephemeral Space has no file. */
export async function restoreLogin(backend: Backend, file: LoginFile | undefined, disk: DiskState): Promise<Login> {
  const saved = await file?.read()
  if (backend.jar) backend.jar.fill(saved?.cookies ?? [])
  else if (saved?.hasAllCookies) await replaceCookies(backend, saved.cookies)
  else if (saved?.cookies.length) {
    // A lasting cookie that took a session cookie's place is the newer of the two.
    const lasting = new Set((await backend.getCookies()).map(identityOf))
    const missing = saved.cookies.filter((cookie) => !lasting.has(identityOf(cookie)))
    // One cookie that a newer Chromium refuses must not lock the whole Space.
    await Promise.allSettled(missing.map((cookie) => backend.setCookie(cookie)))
  }
  const login = new KeptLogin(backend, file, disk, saved)
  // From here on the browser has the lasting cookies again, and the file must not undo what it then saves.
  if (saved?.hasAllCookies) await login.save()
  return login
}

class KeptLogin implements Login {
  readonly places: Places
  readonly sessions: SessionAreas
  readonly #watchers = new Map<Page, PageWatcher>()
  #flushing: NodeJS.Timeout | undefined
  #timer: NodeJS.Timeout | undefined
  #lastTurn: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly backend: Backend,
    private readonly file: LoginFile | undefined,
    private readonly disk: DiskState,
    saved: SavedLogin | undefined,
  ) {
    this.places = new Places(saved?.places)
    this.sessions = new SessionAreas(saved?.sessions)
    backend.onCookiesChanged(() => this.#saveSoon())
    this.sessions.events.on('changed', () => this.#saveSoon())
  }

  watch(page: Page): void {
    this.#watchers.set(page, new PageWatcher(page, this, () => this.#saveSoon()))
    if (this.file && this.backend.jar)
      this.#flushing ??= setInterval(() => unawaited(this.backend.flush()), FLUSH_INTERVAL_MS)
    page.host.events.on('closed', () => {
      if (this.#unwatch(page)) this.#saveSoon()
    })
  }

  async catchUp(page?: Page): Promise<void> {
    const watchers = page ? [this.#watchers.get(page)] : [...this.#watchers.values()]
    await Promise.all(watchers.flatMap((watcher) => watcher?.catchUp() ?? []))
  }

  async save(): Promise<void> {
    await this.catchUp()
    await this.#saveKnown()
  }

  forget(): Promise<void> {
    for (const page of this.#watchers.keys()) this.#unwatch(page)
    return this.#inTurn(async () => {
      this.places.clear()
      this.sessions.clear()
      await this.file?.delete()
      await this.backend.clear()
      await this.backend.flush()
    })
  }

  /** Gives whether it was watched. */
  #unwatch(page: Page): boolean {
    this.#watchers.get(page)?.stop()
    const wasWatched = this.#watchers.delete(page)
    if (this.#watchers.size === 0) this.#flushing = void clearInterval(this.#flushing)
    return wasWatched
  }

  #saveKnown(): Promise<void> {
    return this.#inTurn(async () => {
      this.sessions.trim()
      this.#timer = void clearTimeout(this.#timer)
      try {
        if (this.file) await Promise.all([this.backend.flush(), this.#write(this.file)])
      } catch (error) {
        console.error(`A login could not be saved: ${messageOf(error)}`)
        // That is the code of a file which can't be written, as on a full disk.
        if (error instanceof HandError && error.code === 'invalid_input') this.#saveSoon(RETRY_MS)
        throw error
      }
    })
  }

  async #write(file: LoginFile): Promise<void> {
    const { jar } = this.backend
    const hasAllCookies = (!jar && this.disk.hasBeenFull) || undefined
    const found = await (jar?.contents() ?? (hasAllCookies ? this.backend.getCookies() : this.#sessionCookies()))
    const cookies = found.filter((cookie) => !isPprLock(cookie))
    await file.write({ cookies, sessions: this.sessions.all(), places: this.places.all(), hasAllCookies })
  }

  async #sessionCookies(): Promise<Cookie[]> {
    return (await this.backend.getCookies()).filter(({ expires }) => expires === -1)
  }

  // Later changes don't put the save off, or a busy page would never be saved.
  #saveSoon(delayMs = SAVE_DELAY_MS): void {
    this.#timer ??= setTimeout(() => unawaited(this.#saveKnown()), delayMs)
  }

  /** One at a time, so that an older state never lands on a newer one. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.#lastTurn.then(work)
    this.#lastTurn = turn.catch(() => {})
    return turn
  }
}
