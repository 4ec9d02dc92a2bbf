import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import type { HomeNotice } from '../../../shared/upkeep'
import { damageOf } from '../../storage/database-check'
import type { Home } from '../../storage/home'
import { isDamagedLevelDb } from '../../storage/leveldb-check'

export const damagedLogin = (space: string, path: string): HomeNotice => ({
  id: `login-${crypto.randomUUID()}`,
  message: `A part of the login of Space "${space}" was damaged, and is set aside as ${path}.`,
  remedy: 'Sign in again where a site asks for it, or restore a backup.',
  path,
})

const STORES = [
  { kind: 'cookies', place: 'Cookies', isDamaged: damageOf },
  { kind: 'cookies', place: 'Network/Cookies', isDamaged: damageOf },
  { kind: 'storage', place: 'Local Storage/leveldb', isDamaged: isDamagedLevelDb },
]

/** Chromium would empty damaged cookies or local storage without a word. Call it before the partition is opened. */
export function setAsideDamagedStores(
  { chromium, logins, notices }: Home,
  { id, name }: { id: string; name: string },
): void {
  for (const { kind, place, isDamaged } of STORES) {
    const path = join(chromium, 'Partitions', id, place)
    try {
      if (!existsSync(path) || !isDamaged(path)) continue
    } catch {
      // It can't be judged, as when a kill has left a journal for Chromium to play back.
      continue
    }
    // Under this name it is deleted with its Space.
    const aside = join(logins, `${id}.${kind}-damaged-${Date.now()}`)
    renameSync(path, aside)
    notices.add(damagedLogin(name, aside))
  }
}
