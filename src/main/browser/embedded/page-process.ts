// What the system lets us do to a page's process, and Electron doesn't.
import { readdirSync } from 'node:fs'
import { constants, setPriority } from 'node:os'
import { afterDeath } from '../../files/after-death'

const { PRIORITY_BELOW_NORMAL, PRIORITY_NORMAL } = constants.priority
/** A flood is held many times a second, and one watcher serves until this long after the last time. */
const WATCHED_MS = 2000

const watchers = new Map<number, { holds: number; dismiss(): void }>()

/** The process may have ended, and the system may refuse. Neither does harm. */
function ifPossible(act: () => unknown): void {
  try {
    act()
  } catch {}
}

/** Stops a process until what this gives is called. Windows has no way to. */
export function holdProcess(pid: number): (() => void) | undefined {
  // A page without a process has the id 0, which would mean all of ours.
  if (process.platform === 'win32' || pid <= 0) return undefined
  // A stopped process can't notice that the app has ended, and would stay for ever.
  const watcher = watchers.get(pid) ?? { holds: 0, dismiss: afterDeath('kill -CONT "$1"', String(pid)) }
  watchers.set(pid, watcher)
  watcher.holds++
  ifPossible(() => process.kill(pid, 'SIGSTOP'))
  return () => {
    ifPossible(() => process.kill(pid, 'SIGCONT'))
    setTimeout(() => {
      if (--watcher.holds > 0) return
      watchers.delete(pid)
      watcher.dismiss()
    }, WATCHED_MS)
  }
}

/** Linux and macOS let only root raise it again. */
export function setLowPriority(pid: number, isLow: boolean): void {
  if (pid <= 0) return
  ifPossible(() => {
    // On Linux each thread has its own.
    const ids = process.platform === 'linux' ? readdirSync(`/proc/${pid}/task`).map(Number) : [pid]
    for (const id of ids) ifPossible(() => setPriority(id, isLow ? PRIORITY_BELOW_NORMAL : PRIORITY_NORMAL))
  })
}
