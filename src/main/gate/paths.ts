import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { HandError } from '../../shared/errors'
import type { Home } from '../storage/home'

/** With links followed, even where the end of the path doesn't exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** Gives where an absolute path really leads, unless that is barred to all callers. */
export function outsideHome(home: Home, path: string, access: 'read' | 'write'): string {
  if (path.includes('\0')) throw new HandError('invalid_input', 'A path holds a null character.')
  const real = realPath(path)
  if (!isInside(home.root, real) || isInside(home.results, real)) return real
  throw new HandError(
    'permission_denied',
    `No caller may ${access} ${path}: it is in the app's home, with the logins.`,
    {
      remedy: 'Use a path outside that folder.',
    },
  )
}
