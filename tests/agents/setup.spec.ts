import { execFileSync } from 'node:child_process'
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from '../support/fixtures.ts'
import { Hand } from '../support/hand.ts'
import { NODE, ROOT } from '../support/runtime.ts'

const BIN = join(ROOT, 'out/client/hand.cjs')

/** A user's folder, and `hand` run as that user. None of these commands starts the app. */
function userIn(home: string) {
  const env = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '' }
  return {
    hand: (args: string[], more = {}) => new Hand(join(home, 'app')).cli(args, { env: { ...env, ...more } }),
    read: (path: string) => readFileSync(join(home, path), 'utf8'),
    write(path: string, content: string | Buffer, mode?: number) {
      mkdirSync(dirname(join(home, path)), { recursive: true })
      writeFileSync(join(home, path), content, { mode })
    },
  }
}

test('mcp config sets up the agents that the user has, and changes nothing else or twice', async ({ tmp }) => {
  const { hand, read, write } = userIn(tmp)
  const toml = '# mine\r\nmodel = "x"   # aligned\r\n\r\n[mcp_servers.docs]\r\nurl = "http://localhost:1"\r\n'
  write('dotfiles/codex.toml', toml, 0o640)
  mkdirSync(join(tmp, '.codex'))
  symlinkSync('../dotfiles/codex.toml', join(tmp, '.codex/config.toml'))
  write('.claude.json', '{\n\t"id": 12345678901234567890,\n\t"mcpServers": {\n\t\t"docs": {"command":"docs"}\n\t}\n}')

  const first = await hand(['mcp', 'config', '--json'])
  expect(JSON.parse(first.stdout)).toMatchObject([
    { agent: 'claude', changed: true },
    { agent: 'codex', changed: true },
  ])
  const entry = { command: NODE, args: [BIN, 'mcp'], env: { BROWSER_HAND_HOME: join(tmp, 'app') } }
  expect(JSON.parse(read('.claude.json')).mcpServers['browser-hand']).toEqual({ ...entry, type: 'stdio' })
  expect(read('.claude.json')).toMatch(
    /^{\n\t"id": 12345678901234567890,\n[^]*\n\t\t"docs": {"command":"docs"}\n\t}\n}$/,
  )
  expect(parseToml(read('dotfiles/codex.toml'))).toMatchObject({ mcp_servers: { 'browser-hand': entry } })
  if (process.platform === 'linux') expect(read('dotfiles/codex.toml')).toContain('XDG_CURRENT_DESKTOP')
  expect(read('dotfiles/codex.toml').startsWith(toml)).toBe(true)
  expect(lstatSync(join(tmp, '.codex/config.toml')).isSymbolicLink()).toBe(true)
  expect(statSync(join(tmp, 'dotfiles/codex.toml')).mode & 0o777).toBe(0o640)
  expect(existsSync(join(tmp, '.cursor'))).toBe(false)

  expect((await hand(['mcp', 'config'])).stdout.match(/already set up/g)).toHaveLength(2)
  await hand(['mcp', 'config', 'cursor', 'claude', '--space', 'shop'], { CLAUDE_CONFIG_DIR: join(tmp, 'work') })
  for (const file of ['.cursor/mcp.json', 'work/.claude.json'])
    expect(JSON.parse(read(file)).mcpServers['browser-hand'].args).toEqual([BIN, 'mcp', '--space', 'shop'])
})

test('mcp config refuses a broken file before it changes any', async ({ tmp }) => {
  const { hand, read, write } = userIn(tmp)
  expect(await hand(['mcp', 'config'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('claude, codex, cursor'),
  })
  expect((await hand(['mcp', 'config', 'cursr'])).stderr).toContain('Did you mean cursor?')
  write('.claude.json', '{}')
  write('.cursor/mcp.json', '{\n  "mcpServers": {\n    "a": {} "b": {}\n  }\n}')
  expect(await hand(['mcp', 'config'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/mcp\.json .*line 3 /) })
  write('.cursor/mcp.json', Buffer.from('\uFEFF{}', 'utf16le'))
  expect((await hand(['mcp', 'config'])).stderr).toContain('not UTF-8')
  expect(read('.claude.json')).toBe('{}')
})

test('skill install copies the skill and its guides, and leaves other files alone', async ({ tmp }) => {
  const { hand, read, write } = userIn(tmp)
  write('.claude/skills/browser-hand/SKILL.md', 'An older version')
  write('.claude/skills/browser-hand/mine.md', 'My notes')
  expect(await hand(['skill', 'install', 'claude', 'codex', 'cursor'])).toMatchObject({ code: 0 })
  for (const folder of ['.claude', '.agents', '.cursor']) {
    expect(read(`${folder}/skills/browser-hand/SKILL.md`)).toBe(readFileSync(join(ROOT, 'resources/SKILL.md'), 'utf8'))
    expect(readdirSync(join(tmp, folder, 'skills/browser-hand/guides'))).toEqual(
      readdirSync(join(ROOT, 'resources/guides')),
    )
  }
  expect(read('.claude/skills/browser-hand/mine.md')).toBe('My notes')
  expect((await hand(['skill', 'install', 'claude'])).stdout).toContain('up to date')
})

test('bash completes commands and options, and help and hints know them', async ({ tmp }) => {
  symlinkSync(BIN, join(tmp, 'hand'))
  const env = { ...process.env, PATH: [tmp, dirname(NODE), process.env.PATH].join(delimiter) }
  const script = 'source <(hand completion bash); COMP_LINE=$1; COMP_POINT=${#1}; _hand; echo "${COMPREPLY[*]}"'
  const complete = (line: string): string =>
    execFileSync('bash', ['-c', script, 'bash', line], { env }).toString().trim()
  expect(['hand sna', 'hand skill ', 'hand snapshot --max', 'hand start --approve=a'].map(complete)).toEqual([
    'snapshot',
    'install',
    '--max-chars',
    'all ask',
  ])
  const { hand } = userIn(tmp)
  expect((await hand(['--help'])).stdout).toMatch(/mcp config[^]*skill install[^]*completion[^]*snapshot/)
  expect(await hand(['completoin'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean completion?'),
  })
})
