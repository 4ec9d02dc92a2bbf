import { spawn } from 'node:child_process'

/**
 * Runs a line of shell if the app is killed before the returned function is called. A killed app runs no code, but its
 * pipes close. Windows has no such shell, and ends an app's programs with it.
 */
export function afterDeath(script: string, argument: string): () => void {
  if (process.platform === 'win32') return () => {}
  const watcher = spawn('/bin/sh', ['-c', `read -r dismissed || { ${script}; }`, 'sh', argument], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  for (const part of [watcher, watcher.stdin]) part.on('error', () => {})
  return () => void watcher.stdin.end('\n')
}
