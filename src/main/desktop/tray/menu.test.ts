import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Approval, Ask } from '../../../shared/gate'
import type { MonitorSummary } from '../../../shared/monitor-checks'
import { personWording } from '../../../shared/person-wording'
import { desktopEntry, startsCommand } from './desktop-entry'
import { approvalItems } from './gate-items'
import type { Item } from './items'
import { monitorItems } from './monitor-items'
import { TRAY_WORDS } from './wording'

const words = TRAY_WORDS.en
const nothing = (): void => {}
const inside = (item: Item | undefined): Item[] => (Array.isArray(item?.submenu) ? item.submenu : [])
const everyItem = (items: Item[]): Item[] => items.flatMap((item) => [item, ...everyItem(inside(item))])

function labelsFor(ask: Ask): unknown[] {
  const who = { kind: 'agent' as const, through: [] }
  const approval: Approval = { id: 'a', who, ask, answers: ['once', 'job', 'always', 'deny'], askedAt: 0, expiresAt: 1 }
  const actions = { open: nothing, answer: nothing, takeOver: nothing, handBack: nothing }
  return inside(approvalItems([approval], { words, say: personWording('en'), actions })[0]).map(({ label }) => label)
}

it('allows a file only where the menu shows all of its path', async () => {
  const pieces = fc.constantFrom('a', '账', ' ', '&', '(&', ')', '\n', '\t', '\u202e', '\u200b', 'x'.repeat(30))
  const paths = fc.array(pieces, { maxLength: 6 }).map((parts) => `/${parts.join('')}`)
  const check = (path: string): void => {
    const labels = labelsFor({ kind: 'file', access: 'read', path })
    const exact = `Read ${path}`
      .replaceAll('&', '&&')
      .replaceAll('\u202e', '\\u{202e}')
      .replaceAll('\u200b', '\\u{200b}')
    if (labels.includes('Allow once')) expect(labels).toContain(exact)
    expect(labels).toContain('Deny')
    expect(labels).not.toContain('Always allow')
  }
  await fc.assert(fc.property(paths, check), { seed: 5, numRuns: 300 })
  expect(labelsFor({ kind: 'file', access: 'read', path: '/R&D/账单.csv' })).toContain('Allow once')
})

it.each<Ask>([
  { kind: 'space', level: 'full' },
  { kind: 'page', url: 'file:///a.html' },
  { kind: 'act', risk: 'pay', control: 'Pay', site: 'shop.example', url: 'https://shop.example/' },
  { kind: 'run', hand: 'browser', input: {} },
  { kind: 'save', what: 'schedule', name: 'Daily', task: {}, paths: [], risky: [] },
])('leaves a request of the kind $kind to the window', (ask) => {
  expect(labelsFor(ask).filter((label) => /allow/i.test(String(label)))).toEqual([])
})

it('reaches each of 200 monitors through short menus, with those that need the person first', () => {
  const monitors = Array.from({ length: 200 }, (_, index): MonitorSummary => {
    const status = index === 150 ? 'signed_out' : 'unchanged'
    const rest = { url: '', space: '', spaceId: '', paused: false, checking: false }
    return { id: `${index}`, name: `Page ${index}`, status, unread: index === 90 ? 2 : 0, ...rest }
  })
  const items = monitorItems(monitors, words, { open: nothing, check: nothing })
  expect(items.slice(0, 3).map(({ label }) => label)).toEqual([
    'Page 150 — signed out',
    'Page 90 — 2 unread',
    'Page 0 — no change',
  ])
  const checkable = everyItem(items).filter((item) => inside(item)[0]?.label === 'Check Now')
  expect(checkable.map(({ id }) => id).sort()).toEqual(monitors.map(({ id }) => id).sort())
  expect(Math.max(items.length, ...everyItem(items).map((item) => inside(item).length))).toBeLessThanOrEqual(25)
})

it('quotes a command for the autostart folder, and sees when the desktop has switched it off', () => {
  const command = ['/opt/my apps/$HOME', '100%', 'a\\b\n']
  const entry = desktopEntry(command)
  expect(entry).toContain(String.raw`Exec="/opt/my apps/\\$HOME" "100%%" "a\\\\b\n"`)
  expect(startsCommand(entry, command)).toBe(true)
  expect(startsCommand(entry, ['/moved'])).toBe(false)
  expect(startsCommand(`${entry}Hidden=true\n`, command)).toBe(false)
})
