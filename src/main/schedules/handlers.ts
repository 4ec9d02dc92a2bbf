import { randomBytes } from 'node:crypto'
import type { Notify } from '../../shared/alerts'
import type { taskScheduleCommands } from '../../shared/commands/schedules'
import { isScalar, isText, mapLeaves, valueAt } from '../../shared/dotted-paths'
import { HandError } from '../../shared/errors'
import { BROWSER_HAND, type Task, taskFrom, taskInput } from '../../shared/hands'
import { didYouMean } from '../../shared/nearest'
import { MASK } from '../../shared/runs'
import type { Timing } from '../../shared/schedules'
import { checkTiming } from '../../shared/timing'
import type { Call, Handlers } from '../commands/call'
import { isPerson } from '../gate/identity'
import { normalTask } from '../hands/plan'
import { passwordsIn } from '../hands/sensitive'
import type { Schedule, ScheduleParts } from './schedule'
import type { Schedules } from './schedules'

const MAX_INPUT_CHARS = 1_000_000
const ADDRESS_KEYS = ['url', 'loginUrl', 'targetUrl', 'urls.0']

type Input = Task['input']

function pathsOf(values: readonly string[], input: Input): string[] {
  const paths: string[] = []
  mapLeaves(input, isScalar, (value, path) => values.includes(String(value)) && paths.push(path))
  return paths
}

const masked = (input: Input, passwords: readonly string[]): Input =>
  taskInput.parse(mapLeaves(input, isScalar, (value, path) => (passwords.includes(path) ? MASK : value)))

/** Only the person may keep a password that they can't see: another could send it to a page of their own. */
function unmasked(input: Input, old: Input, call: Call): Input {
  const restore = (value: string, field: string): unknown => {
    const kept = value === MASK ? isPerson(call) && valueAt(old, field) : value
    if (isScalar(kept)) return kept
    throw new HandError('invalid_input', `${field}: the password is masked.`, { field, remedy: 'Give it again.' })
  }
  return taskInput.parse(mapLeaves(input, isText, restore))
}

function isMaker({ caller, clientName, confines }: Call, { record }: Schedule): boolean {
  const { kind, name } = record.authority.maker
  return !confines && caller === kind && clientName === name
}

export function scheduleHandlers(
  parts: ScheduleParts & { schedules: Schedules },
): Handlers<keyof typeof taskScheduleCommands> {
  const { schedules, gate, hands, alerts, vault, spaces } = parts

  /** Another's schedule has its maker's rights, so an agent knows only those that agents made. */
  const known = (call: Call): Schedule[] =>
    schedules.list().filter(({ record }) => call.caller !== 'agent' || record.authority.maker.kind === 'agent')
  const visible = (call: Call): Schedule[] =>
    known(call).filter((schedule) => isMaker(call, schedule) || gate.mayLook(call, schedule.record.authority.spaceId))

  /** Its maker can still stop it once its Space has become the person's. */
  async function find(id: string, call: Call, { toStop = false } = {}): Promise<Schedule> {
    const named = visible(call).filter(({ record }) => record.name === id)
    const schedule = known(call).find(({ record }) => record.id === id) ?? (named.length === 1 ? named[0] : undefined)
    const space = spaces.byId(schedule?.record.authority.spaceId ?? '')
    if (schedule && space && !(toStop && isMaker(call, schedule))) await gate.admitSpace(call, space, 'use')
    if (schedule && schedules.has(schedule)) return schedule
    const names = visible(call).map(({ record }) => record.name)
    const message =
      named.length > 1
        ? `${named.length} schedules are named ${id}.`
        : `There is no schedule ${id}.${didYouMean(id, names)}`
    throw new HandError('invalid_input', message, { field: 'id', remedy: '`hand schedule list` shows their ids.' })
  }

  /** Checks and approves a schedule, and gives what is to be kept of it. */
  async function approve(
    call: Call,
    given: { task: Task; timing: Timing; name?: string; notify?: Notify },
    old?: Schedule,
  ) {
    const { input, ...task } = normalTask(given.task)
    const timing = checkTiming(given.timing)
    const json = JSON.stringify(input)
    if (json.length > MAX_INPUT_CHARS) throw new HandError('invalid_input', 'The input is larger than 1 MB.')
    const plan = await hands.plan(given.task, 'schedule')
    if (plan.name === 'auto_monitor') {
      throw new HandError('invalid_input', 'A monitor has a schedule of its own.', { remedy: 'Run this task once.' })
    }
    const { parameters } = plan.procedure
    const passwords = pathsOf(passwordsIn(parameters, input), input)
    const address = [...ADDRESS_KEYS.map((key) => valueAt(input, key)), plan.clicks[0]?.url].find(isText) ?? ''
    const url = URL.parse(address.includes('://') ? address : `https://${address}`)
    const name = given.name ?? [plan.name, url?.host].filter(Boolean).join(' ')
    const space = old && spaces.byId(old.record.authority.spaceId)
    if (old && !space) throw new HandError('invalid_input', 'Its Space was deleted.', { remedy: 'Add it anew.' })
    await alerts.admit(call, given.notify, old?.source)
    // The gate finds the other steps in the input.
    const clicks = plan.clicks.length > 0 && { steps: plan.steps }
    const shown = { ...task, input: masked(input, passwords), ...clicks, ...timing }
    const risky = await plan.procedure.riskySteps?.(plan.input, { config: plan.hand.config, context: call, gate })
    const authority = await gate.authorize(call, { kind: 'schedule', name, task: shown, space, risky })
    const site = url?.host ? url.origin : undefined
    return {
      name,
      task,
      sealedInput: vault.seal(json),
      passwords,
      site,
      timing,
      authority,
      handVersion: plan.hand.version,
    }
  }

  async function setPaused({ id, all }: { id?: string; all: boolean }, call: Call, paused: boolean) {
    if (all === (id !== undefined)) throw new HandError('invalid_input', "Give either a schedule's id or --all.")
    const mayChoose = ({ record }: Schedule): boolean => paused || gate.mayLook(call, record.authority.spaceId)
    const chosen = id === undefined ? visible(call).filter(mayChoose) : [await find(id, call, { toStop: paused })]
    for (const { job } of chosen) job.setPaused(paused)
    return chosen.map((schedule) => schedule.summary())
  }

  return {
    async addSchedule(args, call) {
      const approved = await approve(call, { ...args, task: taskFrom(args), timing: args })
      const schedule = schedules.add({ id: `s${randomBytes(4).toString('hex')}`, ...approved })
      alerts.route(schedule.source, args.notify ?? [])
      return schedule.summary()
    },
    async editSchedule({ id, input, name, notify, interval, cron, timezone }, call) {
      const schedule = await find(id, call)
      const { task, timing: was, authority, name: oldName } = schedule.record
      const when = interval === undefined && cron === undefined ? was : { interval, cron }
      // A changed key must not stand in the way of entering the input again.
      const isMasked = input === undefined || JSON.stringify(input).includes(MASK)
      const changed = {
        task: {
          ...task,
          input: input ? unmasked(input, isMasked ? schedule.task.input : {}, call) : schedule.task.input,
        },
        timing: { ...when, timezone: timezone ?? was.timezone },
        name: name ?? oldName,
        notify,
      }
      // Relative paths stay where they were, unless they are given anew from somewhere else.
      const cwd = input && !isPerson(call) ? call.cwd : authority.cwd
      const approved = await approve({ ...call, cwd }, changed, schedule)
      if (!schedules.has(schedule)) throw new HandError('cancelled', 'It was removed meanwhile.')
      gate.retire(schedule.record.authority)
      schedule.update(approved)
      if (notify) alerts.route(schedule.source, notify)
      return schedule.summary()
    },
    listSchedules: (_, call) => visible(call).map((schedule) => schedule.summary()),
    async showSchedule({ id }, call) {
      const schedule = await find(id, call)
      const { passwords, authority } = schedule.record
      const input = masked(schedule.task.input, passwords)
      return { ...schedule.summary(), input, paths: authority.paths, risky: authority.risky }
    },
    async runSchedule({ id }, call) {
      const schedule = await find(id, call)
      const { task, passwords } = schedule.record
      const input = masked(schedule.task.input, passwords)
      await gate.approveRun(call, { hand: 'hand' in task ? task.hand : BROWSER_HAND, input })
      call.deadline.onEnd(
        schedule.events.on('waiting', ({ url, message }) =>
          call.onWait?.(`Waiting for the person: ${message ?? `sign in at ${url}`}`),
        ),
      )
      // Its risky steps were approved for its times, and not for whenever another caller likes.
      const { output, error } = await call.deadline.race(schedule.runNow({ mayRisk: isPerson(call) }))
      if (error) throw HandError.from(error)
      return output
    },
    pauseSchedule: (args, call) => setPaused(args, call, true),
    resumeSchedule: (args, call) => setPaused(args, call, false),
    removeSchedule: async ({ id }, call) => schedules.remove(await find(id, call, { toStop: true })),
  }
}
