import type { monitorCommands } from '../../shared/commands/monitors'
import { HandError } from '../../shared/errors'
import type { Check } from '../../shared/monitor-checks'
import { monitorInput } from '../../shared/monitors'
import { didYouMean } from '../../shared/nearest'
import { validate } from '../../shared/validate'
import type { Call, Handlers } from '../commands/call'
import { writeRows } from '../files/rows'
import { isPerson } from '../gate/identity'
import type { Monitor } from './monitor'
import type { Monitors } from './monitors'
import type { MonitorParts } from './parts'
import { withoutLostPictures } from './picture-files'
import { checkWatch, watchKey } from './settings'
import { linesOf } from './wording'

/** What a spreadsheet's cell holds. */
const MAX_CELL_CHARS = 32_000

const rowOf = ({ at, status, alerted, value, summary, error, ...check }: Check) => ({
  time: at,
  status,
  alerted,
  value,
  summary,
  changes: linesOf(check).join('\n').slice(0, MAX_CELL_CHARS).toWellFormed(),
  error: error?.message ?? check.partial,
})

/** What a step types may be a password, which is not for everyone who may use the Space. */
const isMaker = (call: Call, { record }: Monitor): boolean =>
  isPerson(call) || (!call.confines && call.caller === record.authority.maker.kind)

export function monitorHandlers(monitors: Monitors, parts: MonitorParts): Handlers<keyof typeof monitorCommands> {
  const { alerts, gate, store } = parts
  const seenBy = (call: Call): Monitor[] => monitors.all().filter(({ spaceId }) => gate.mayLook(call, spaceId))

  function named(name: string, call: Call): Monitor {
    const seen = seenBy(call)
    const [monitor, ...others] = seen.filter((each) => each.name === name)
    if (monitor && others.length === 0) return monitor
    const hint = didYouMean(
      name,
      seen.flatMap((each) => [each.id, each.name]),
    )
    const message = monitor ? `${others.length + 1} monitors are named ${name}.` : `There is no monitor ${name}.${hint}`
    throw new HandError('invalid_input', message, { field: 'id', remedy: 'Take an id from `hand monitor list`.' })
  }

  /** A caller that knows an id may ask for its Space. */
  async function find(id: string, call: Call): Promise<Monitor> {
    const known = monitors.byId(id)
    const space = known && gate.spaces.byId(known.spaceId)
    if (space) await gate.admitSpace(call, space, 'use')
    const monitor = known && (space || gate.mayLook(call, known.spaceId)) ? known : named(id, call)
    if (!monitors.byId(monitor.id)) throw new HandError('cancelled', 'The monitor was removed.')
    call.subject = monitor.name
    return monitor
  }

  const toOneOrAll =
    (change: (monitor: Monitor) => void) =>
    async ({ id, all }: { id?: string; all: boolean }, call: Call) => {
      if (all === (id !== undefined))
        throw new HandError('invalid_input', "Give either a monitor's id or all.", { field: 'id' })
      const chosen = id === undefined ? seenBy(call) : [await find(id, call)]
      store.atOnce(() => chosen.forEach(change))
      return chosen.map(({ summary }) => summary)
    }

  return {
    async addMonitor(args, call) {
      const { timeout: _, url, ...settings } = args
      const [monitor] = await monitors.add(call, [{ url }], settings)
      if (!monitor) throw new HandError('internal_error', 'The monitor was not saved.')
      call.subject = monitor.name
      return monitor.summary
    },

    listMonitors: (_args, call) => seenBy(call).map(({ summary }) => summary),

    async showMonitor({ id }, call) {
      const monitor = await find(id, call)
      const channels = alerts.channelsOf(monitor.source)
      const notify = channels.map((channel) => ({ channel: channel.id }))
      const { url, steps } = monitor.wholeInput
      const shown = isMaker(call, monitor)
        ? { url, steps }
        : { steps: steps?.map((step) => ('text' in step ? { ...step, text: '…' } : step)) }
      return { ...monitor.summary, input: { ...monitor.record.input, ...shown, notify }, channels }
    },

    async checkMonitor({ id }, call) {
      const monitor = await find(id, call)
      call.deadline.waitingFor('the check to end')
      return call.deadline.race(monitor.checkNow())
    },

    monitorHistory: async ({ id, ...query }, call) =>
      store.checks((await find(id, call)).id, query).map(withoutLostPictures),

    async showMonitorCheck({ id, checkId }, call) {
      const check = store.check((await find(id, call)).id, checkId)
      if (check) return withoutLostPictures(check)
      throw new HandError('invalid_input', `The monitor has no such check.`, {
        field: 'checkId',
        remedy: '`hand monitor history` shows the checks that are kept.',
      })
    },

    monitorValues: async ({ id }, call) => store.values((await find(id, call)).id),
    markMonitorRead: toOneOrAll((monitor) => monitor.markRead()),
    pauseMonitor: toOneOrAll((monitor) => monitor.setPaused(true)),
    resumeMonitor: toOneOrAll((monitor) => monitor.setPaused(false)),

    async editMonitor(args, call) {
      const { id, timeout: _, ...changes } = args
      const monitor = await find(id, call)
      if (monitor.record.sealed && !isMaker(call, monitor)) {
        throw new HandError(
          'permission_denied',
          'Only its maker or the person may edit a monitor that may hold a password.',
          {
            remedy: 'Save a monitor of your own.',
          },
        )
      }
      const given = Object.entries(changes).filter(([, value]) => value !== undefined)
      const otherTiming = changes.cron ? { interval: null } : changes.interval ? { cron: null } : {}
      const merged = { ...monitor.wholeInput, ...otherTiming, ...Object.fromEntries(given) }
      const kept = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null))
      const input = validate(monitorInput, kept, 'editMonitor')
      await monitors.edit(call, monitor, changes.notify === null ? { ...input, notify: [] } : input)
      return monitor.summary
    },

    async resetMonitor({ id }, call) {
      const monitor = await find(id, call)
      store.atOnce(() => monitor.reset())
      return monitor.summary
    },

    removeMonitor: async ({ id }, call) => monitors.remove(await find(id, call)),

    async previewMonitor(watch, call) {
      checkWatch(watch)
      const [{ observer }, { preview }] = await Promise.all([parts.engine(), import('./preview')])
      call.deadline.waitingFor('the page to be loaded twice')
      return call.deadline.race(preview(observer, { ...call, signal: call.deadline.signal }, watch))
    },

    async exportMonitorHistory({ id, path }, call) {
      const checks = store.checks((await find(id, call)).id).reverse()
      const rows = /\.(?:jsonl?|ndjson)$/i.test(path) ? checks.map(withoutLostPictures) : checks.map(rowOf)
      return { path, rows: await writeRows(path, rows, { signal: call.deadline.signal }) }
    },

    async importMonitors(args, call) {
      const { path, text, encoding, timeout: _, ...settings } = args
      if ((path === undefined) === (text === undefined)) {
        throw new HandError('invalid_input', 'Give either a file or a text of addresses.', { field: 'path' })
      }
      const { addressesInFile, addressesInText } = await import('./address-list')
      const pages = await (path === undefined
        ? addressesInText(text ?? '', 'The text')
        : addressesInFile(path, encoding))
      const here = seenBy(call).filter(({ spaceId }) => spaceId === call.cursor.existingSpace?.id)
      const watched = new Set(here.map(({ wholeInput }) => watchKey(wholeInput)))
      const skipped: string[] = []
      const fresh = pages.filter(({ url }) => {
        const key = watchKey({ ...settings, url })
        if (watched.has(key)) skipped.push(url)
        return !watched.has(key) && watched.add(key)
      })
      return { added: (await monitors.add(call, fresh, settings)).map(({ summary }) => summary), skipped }
    },
  }
}
