import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { chmod, chown, copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { type AddressInfo, createServer } from 'node:net'
import { homedir, tmpdir, userInfo } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'

const run = promisify(execFile)

const INSTALLED = join(homedir(), '.cache', 'browser-hand-gitea')
// Gitea refuses to run as root.
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined

export const ISSUE_COUNT = 60

/** A real Gitea on loopback, with one user whose private repository holds "Issue 1" to "Issue 60". */
export interface Gitea {
  base: string
  username: string
  password: string
  /** As `user/name`. */
  repository: string
  /** Calls `/api/v1` as the user: by default a POST if there is a body. */
  api<Answer>(path: string, body?: object, method?: string): Promise<Answer>
  stop(): Promise<void>
}

async function install(): Promise<string> {
  const program = join(INSTALLED, 'bin', 'gitea')
  if (existsSync(program)) return program
  await run('micromamba', ['create', '-y', '-q', '-p', INSTALLED, '-c', 'conda-forge', 'gitea']).catch((cause) => {
    throw new Error('Gitea could not be installed. These tests need micromamba and git on the PATH.', { cause })
  })
  return program
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

const settings = (folder: string, port: number): string => `
RUN_USER = ${NOBODY ? 'nobody' : userInfo().username}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, 'gitea.db')}
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

async function end(server: ChildProcess): Promise<void> {
  if (server.exitCode === null && server.kill('SIGKILL')) await once(server, 'exit')
}

/** Installs Gitea if it is not cached yet, and starts it in a scratch folder. */
export async function startGitea(): Promise<Gitea> {
  const folder = await mkdtemp(join(tmpdir(), 'gitea-'))
  const port = await freePort()
  const base = `http://127.0.0.1:${port}`
  const [username, password] = ['ada', `pw-${randomUUID()}`]

  // The copy is for the other user, who can't enter root's home.
  const program = join(folder, 'gitea')
  await copyFile(await install(), program)
  await chmod(program, 0o755)
  const ini = join(folder, 'app.ini')
  await writeFile(ini, settings(folder, port))
  if (NOBODY) for (const path of [folder, ini]) await chown(path, NOBODY.uid, NOBODY.gid)
  const PATH = [process.env.PATH, join(INSTALLED, 'bin')].join(delimiter)
  const USER = NOBODY ? 'nobody' : userInfo().username
  const options = { ...NOBODY, cwd: folder, env: { PATH, USER, HOME: folder, GITEA_WORK_DIR: folder } }
  const gitea = (...args: string[]) => run(program, [...args, '--config', ini], options)

  await gitea('migrate')
  const account = ['--username', username, '--password', password, '--email', 'ada@example.test']
  const created = await gitea('admin', 'user', 'create', ...account, '--must-change-password=false')
  const server = spawn(program, ['web', '--config', ini], { ...options, stdio: 'ignore' })
  const stop = async (): Promise<void> => {
    await end(server)
    await rm(folder, { recursive: true, force: true, maxRetries: 3 })
  }

  let authorization = `Basic ${btoa(`${username}:${password}`)}`
  async function api<Answer>(path: string, body?: object, method?: string): Promise<Answer> {
    const response = await fetch(`${base}/api/v1${path}`, {
      method: method ?? (body ? 'POST' : 'GET'),
      headers: { authorization, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`)
    return (await response.json()) as Answer
  }

  try {
    const isHealthy = async (): Promise<boolean> => (await fetch(`${base}/api/healthz`).catch(() => {}))?.ok ?? false
    await expect.poll(isHealthy, { message: created.stdout, timeout: 60_000, intervals: [100] }).toBe(true)
    // A token spares each call the slow check of the password.
    const token = await api<{ sha1: string }>(`/users/${username}/tokens`, { name: 'tests', scopes: ['all'] })
    authorization = `token ${token.sha1}`
    const repository = (await api<{ full_name: string }>('/user/repos', { name: 'orders', private: true })).full_name
    for (let number = 1; number <= ISSUE_COUNT; number++) {
      await api(`/repos/${repository}/issues`, { title: `Issue ${number}` })
    }
    return { base, username, password, repository, api, stop }
  } catch (error) {
    await stop()
    throw error
  }
}
