// What the system lets us do to a page's process, and Electron doesn't.
import { readdirSync } from 'node:fs'
import { constants, setPriority } from 'node:os'

const { PRIORITY_BELOW_NORMAL, PRIORITY_NORMAL } = constants.priority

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
  function release(): void {
    process.off('exit', release)
    ifPossible(() => process.kill(pid, 'SIGCONT'))
  }
  process.on('exit', release)
  ifPossible(() => process.kill(pid, 'SIGSTOP'))
  return release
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
