import { readdirSync, rmSync } from 'node:fs'
import { readdir, readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { cookie } from '../../../shared/spaces'
import { writeWhole } from '../../files/write'
import { place } from './places'
import { sessionArea } from './session-areas'

const VERSION = 1
export const OWNER_ONLY = 0o600

const savedLogin = z.object({
  cookies: z.array(cookie),
  sessions: z.array(sessionArea),
  places: z.array(place),
  hasAllCookies: z.literal(true).optional(),
})
/** What Chromium does not keep. Its `cookies` are the session cookies, unless it says that it has all. */
export type SavedLogin = z.infer<typeof savedLogin>

const envelope = z.object({ version: z.int().min(1), encrypted: z.string().optional(), login: z.unknown().optional() })

/** The system's keyring. */
export interface Keyring {
  isAvailable(): boolean
  encrypt(text: string): Buffer
  decrypt(bytes: Buffer): string
  /** Whether the key to these bytes lies in a plain file for now. */
  isUnguarded?(bytes: Buffer): boolean
}

/** A sound file that this app can't read now, and must leave alone. */
class Unreadable extends Error {}

/** Deletes the drafts that a kill left behind. Call it before any login is saved. */
export function sweepDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (name.endsWith('.part')) rmSync(join(folder, name), { force: true })
}

/** The file of one Space's login. */
export class LoginFile {
  readonly #path: string
  #written: string | undefined

  constructor(
    private readonly folder: string,
    private readonly spaceId: string,
    private readonly keyring: Keyring,
    private readonly onSetAside?: (path: string) => void,
  ) {
    this.#path = join(folder, `${spaceId}.json`)
  }

  /** Gives nothing if there is no file, or if it was damaged and is now set aside. */
  async read(): Promise<SavedLogin | undefined> {
    const text = await readFile(this.#path, 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error
    })
    if (text === undefined) return undefined
    try {
      return this.#unpack(text)
    } catch (error) {
      if (error instanceof Unreadable) throw error
      const aside = join(this.folder, `${this.spaceId}.damaged-${Date.now()}`)
      await rename(this.#path, aside)
      this.onSetAside?.(aside)
      return undefined
    }
  }

  async write(login: SavedLogin): Promise<void> {
    const text = JSON.stringify(login)
    if (text === this.#written) return
    if (!login.hasAllCookies && [login.cookies, login.sessions, login.places].every((list) => list.length === 0))
      await rm(this.#path, { force: true })
    else await writeWhole(this.#path, this.#pack(text), OWNER_ONLY)
    this.#written = text
  }

  /** Deletes it, and any copies that were set aside. */
  async delete(): Promise<void> {
    this.#written = undefined
    const names = (await readdir(this.folder)).filter((name) => name.startsWith(`${this.spaceId}.`))
    await Promise.all(names.map((name) => rm(join(this.folder, name), { recursive: true, force: true })))
  }

  #pack(login: string): string {
    if (!this.keyring.isAvailable()) return `{"version":${VERSION},"login":${login}}`
    return JSON.stringify({ version: VERSION, encrypted: this.keyring.encrypt(login).toString('base64') })
  }

  #unpack(text: string): SavedLogin {
    const file: unknown = JSON.parse(text)
    if (envelope.pick({ version: true }).parse(file).version > VERSION) {
      throw new Unreadable('a newer Browser Hand saved its login. Update Browser Hand.')
    }
    const { encrypted, login } = envelope.parse(file)
    if (encrypted === undefined) return savedLogin.parse(login)
    try {
      return savedLogin.parse(JSON.parse(this.keyring.decrypt(Buffer.from(encrypted, 'base64'))))
    } catch (error) {
      if (this.keyring.isAvailable()) throw error
      throw new Unreadable(
        "its login is encrypted, and the system's keyring is locked or missing. Unlock it and restart.",
      )
    }
  }
}
