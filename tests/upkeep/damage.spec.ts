import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from '../support/fixtures.ts'
import { Desk, expect } from '../window/desk.ts'
import { unpackKeptHome } from './kept-home.ts'

/** Writes noise over the first page of a table. */
function damageTable(path: string, table: string): void {
  const database = new DatabaseSync(path)
  const page = Number(database.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').get(table)?.rootpage)
  database.close()
  writeFileSync(path, readFileSync(path).fill('noise', (page - 1) * 4096, page * 4096))
}

test(
  'damaged files are set aside and told of, and the app calls nobody',
  { tag: '@stress' },
  async ({ serve, tmp }) => {
    const [home, netLog] = [join(tmp, 'home'), join(tmp, 'net.json')]
    unpackKeptHome(home)
    damageTable(join(home, 'browser-hand.sqlite'), 'runs')
    const chromiums = 'chromium/Partitions/*/{Cookies,Local Storage/leveldb/MANIFEST-*}'
    const cut = globSync(['settings.json', 'secrets.json', 'logins/*', 'keys/*', chromiums], { cwd: home })
    for (const name of cut) {
      const bytes = readFileSync(join(home, name))
      writeFileSync(join(home, name), bytes.subarray(0, bytes.length / 2))
    }
    const damaged = ['browser-hand.sqlite', ...cut].map((name) => readFileSync(join(home, name)))

    const { base } = await serve({ '/': '<textarea autofocus lang=en>Speling</textarea>' })
    const switches = [`--log-net-log=${netLog}`, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
    const desk = await Desk.open(home, 'en', {}, switches)
    const { hand, window } = desk
    try {
      const first = await hand.cli(['open', base], { space: 'shop' })
      for (const told of [
        'rows of: runs',
        'settings.json was damaged',
        'secrets.json was damaged',
        'login of Space "shop"',
      ]) {
        expect(first.stderr).toContain(told)
        await expect(window.getByRole('alert').filter({ hasText: told }).first()).toBeVisible()
      }
      const kept = await hand.cli(['run', '-'], {
        space: 'shop',
        stdin: `await fillInput('textarea', 'Mispelt wrods '); const [{ id }] = await listSchedules()
        cliLog((await listMonitors()).length, await showSchedule(id).catch(({ code }) => code))`,
      })
      expect(kept).toMatchObject({
        code: 0,
        stdout: '1 setup_needed\n',
        stderr: expect.stringMatching(/^notice: The key .*\n.*\n$/),
      })
      const notice = window.getByRole('alert').filter({ hasText: 'settings.json' })
      await desk.button('Dismiss', notice).click()
      await expect(notice).toBeHidden()
    } finally {
      await desk.quit()
    }
    // The Space that nobody has opened still has its cookies where they were.
    const places = ['set-aside/*/*.{json,sqlite}', 'logins/**', 'keys/*', 'chromium/Partitions/*/Cookies']
    const now = globSync(places, { cwd: home, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(resolve(home, parentPath, name)))
    expect(damaged.filter((bytes) => !now.some((other) => other.equals(bytes)))).toEqual([])

    const events = readFileSync(netLog, 'utf8').split('"events":')[1] ?? ''
    expect([...new Set(events.match(/(?<="(?:url|host)":")(?:http|ws)s?:\/\/[^/"]+/g))]).toEqual([base])
  },
)
