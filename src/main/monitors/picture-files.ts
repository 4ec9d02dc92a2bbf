import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Check } from '../../shared/monitor-checks'
import { writeWhole } from '../files/write'

/** Two for each of the last ten changes, and the one before those. */
const KEPT_FILES = 21

/** The pictures of visual monitors, in a folder for each. */
export class PictureFiles {
  constructor(private readonly root: string) {}

  /** Gives the file's path. */
  async add(id: string, bytes: Uint8Array): Promise<string> {
    const path = join(this.root, id, `${Date.now()}-${randomUUID().slice(0, 8)}.png`)
    await writeWhole(path, bytes)
    return path
  }

  async prune(id: string, baseline: string | undefined): Promise<void> {
    const paths = (await readdir(join(this.root, id))).sort().map((name) => join(this.root, id, name))
    await Promise.all(paths.slice(0, -KEPT_FILES).flatMap((path) => (path === baseline ? [] : rm(path))))
  }

  removeAll(id: string): Promise<void> {
    return rm(join(this.root, id), { recursive: true, force: true })
  }
}

export const withoutLostPictures = (check: Check): Check =>
  check.pictures && !existsSync(check.pictures.before) ? { ...check, pictures: undefined } : check
