import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Timing } from '../../shared/schedules'
import { openDatabase } from '../storage/database'
import { FakeClock } from './fake-clock'
import type { JobSpec } from './job'
import { LIMITS } from './lanes'
import { Scheduler } from './scheduler'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** A scheduler with one job, whose runs' times are kept in UTC as `MM-DD HH:MM`. */
function setUp(start: string, timing: Timing, more: Partial<JobSpec<boolean>> = {}) {
  const clock = new FakeClock(start)
  const database = openDatabase(':memory:')
  const state = { times: [] as string[], fails: false, takes: 0 }
  async function run(): Promise<boolean> {
    state.times.push(new Date(clock.now()).toISOString().slice(5, 16).replace('T', ' '))
    if (state.takes > 0) await clock.sleep(state.takes)
    return state.fails
  }
  function boot() {
    const scheduler = new Scheduler(database, clock)
    const job = scheduler.add({ id: 'job', lane: 'check', timing, run, failed: (failed) => failed, ...more })
    scheduler.start()
    return { scheduler, job }
  }
  return { clock, state, times: state.times, boot, ...boot() }
}

describe('daylight saving', () => {
  const berlin = (cron: string): Timing => ({ cron, timezone: 'Europe/Berlin' })

  test('a time that is skipped runs once, when the gap ends', async () => {
    const { clock, times } = setUp('2027-03-27T00:00Z', berlin('30 2 * * *'))
    await clock.pass(3 * DAY)
    expect(times).toEqual(['03-27 01:30', '03-28 01:00', '03-29 00:30'])
  })

  test('a time that comes twice runs once, even over a restart between the two', async () => {
    const { clock, times, scheduler, boot } = setUp('2027-10-30T12:00Z', berlin('30 2,14 * * *'))
    await clock.pass(13.25 * HOUR)
    scheduler.shutDown()
    boot()
    await clock.pass(DAY / 2 + HOUR)
    expect(times).toEqual(['10-30 12:30', '10-31 00:30', '10-31 13:30'])
  })

  test.each(['2027-03-27T22:00Z', '2027-10-30T22:00Z'])('each hour is one hour apart from %s', async (start) => {
    const { clock, times } = setUp(start, berlin('15 * * * *'))
    await clock.pass(5 * HOUR)
    expect(times.map((time) => time.slice(6))).toEqual(['22:15', '23:15', '00:15', '01:15', '02:15'])
  })
})

describe('sleep, clock changes and restarts', () => {
  test('a sleep is followed by one catch-up', async () => {
    const { clock, times } = setUp('2027-01-04T08:00Z', { cron: '0 * * * *', timezone: 'UTC' })
    clock.jump(2 * DAY + 10 * MINUTE)
    await clock.pass(2 * HOUR)
    expect(times).toEqual(['01-06 08:10', '01-06 09:00', '01-06 10:00'])
  })

  test('a restart keeps the next time, and catches up once if that has passed', async () => {
    const { clock, times, scheduler, boot } = setUp('2027-01-04T08:00Z', { interval: 3600 })
    await clock.pass(40 * MINUTE)
    scheduler.shutDown()
    const second = boot()
    await clock.pass(30 * MINUTE)
    second.scheduler.shutDown()
    await clock.pass(5 * HOUR)
    boot()
    await clock.pass(HOUR)
    expect(times).toEqual(['01-04 09:00', '01-04 14:10', '01-04 15:10'])
  })

  test('a clock that is set back repeats no fixed time and stalls no interval', async () => {
    const fixed = setUp('2027-01-04T08:50Z', { cron: '0 9 * * *', timezone: 'UTC' })
    const steady = setUp('2027-01-04T08:50Z', { interval: 900 })
    for (const { clock } of [fixed, steady]) {
      await clock.pass(20 * MINUTE)
      clock.jump(-HOUR)
      await clock.pass(HOUR)
    }
    expect(fixed.times).toEqual(['01-04 09:00'])
    expect(steady.times).toEqual(['01-04 09:05', '01-04 08:20', '01-04 08:35', '01-04 08:50', '01-04 09:05'])
  })

  test.each([true, false])('a clock that was a year ahead leaves nothing waiting (running: %s)', async (isRunning) => {
    const { clock, times, scheduler, boot } = setUp('2028-01-04T08:00Z', { cron: '0 9 * * *', timezone: 'UTC' })
    if (!isRunning) scheduler.shutDown()
    clock.jump(-365 * DAY)
    if (!isRunning) boot()
    await clock.pass(2 * HOUR)
    expect(times).toEqual(['01-04 09:00'])
  })

  test.each([
    ['check', ['01-04 09:00', '01-04 09:01']],
    ['task', ['01-04 09:00']],
  ] as const)('a %s that was cut off', async (lane, expected) => {
    const { clock, state, scheduler, boot } = setUp('2027-01-04T08:00Z', { interval: 3600 }, { lane })
    state.takes = 10 * MINUTE
    await clock.pass(61 * MINUTE)
    scheduler.shutDown()
    boot()
    await clock.pass(30 * MINUTE)
    expect(state.times).toEqual(expected)
  })

  test('a pause of all outlasts a restart, and lets a run be asked for', async () => {
    const { clock, times, scheduler, boot } = setUp('2027-01-04T08:00Z', { interval: 600 })
    scheduler.setPaused(true)
    scheduler.shutDown()
    const again = boot()
    await clock.pass(HOUR)
    expect(again.job.state.nextAt).toBeUndefined()
    await again.job.runNow()
    await clock.pass(HOUR)
    again.scheduler.setPaused(false)
    await clock.pass(MINUTE)
    expect(times).toEqual(['01-04 09:00', '01-04 10:00'])
  })
})

describe('failures', () => {
  test('a frequent job slows down while it fails, and no longer', async () => {
    const { clock, state } = setUp('2027-01-04T08:00Z', { interval: 60 })
    state.fails = true
    await clock.pass(24 * MINUTE)
    state.fails = false
    await clock.pass(10 * MINUTE)
    expect(state.times.map((time) => Number(time.slice(-2)))).toEqual([1, 2, 4, 8, 16, 24, 32, 33, 34])
  })

  test('a daily task is tried twice more if that is safe, and keeps its time', async () => {
    const daily = { cron: '0 9 * * *', timezone: 'UTC' }
    const { clock, state } = setUp('2027-01-04T08:00Z', daily, { lane: 'task', retries: () => true })
    state.fails = true
    await clock.pass(DAY + 2 * HOUR)
    expect(state.times).toEqual(['01-04 09:00', '01-04 09:02', '01-04 09:17', '01-05 09:00'])
  })

  test('an interval counts from the retry that succeeded', async () => {
    const { clock, state } = setUp('2027-01-04T08:00Z', { interval: 21_600 }, { lane: 'task', retries: () => true })
    state.fails = true
    await clock.pass(6 * HOUR + MINUTE)
    state.fails = false
    await clock.pass(7 * HOUR)
    expect(state.times).toEqual(['01-04 14:00', '01-04 14:02', '01-04 20:02'])
  })
})

test("a task that is run now keeps its time, and a new check's first run is the one asked for", async () => {
  const task = setUp('2027-01-04T08:00Z', { interval: 3600 }, { lane: 'task' })
  const check = setUp('2027-01-04T08:00Z', { interval: 3600 }, { firstAfter: 1800 })
  for (const { clock, job } of [task, check]) {
    await clock.pass(10 * MINUTE)
    await job.runNow()
    await clock.pass(HOUR)
  }
  expect(task.times).toEqual(['01-04 08:10', '01-04 09:00'])
  expect(check.times).toEqual(['01-04 08:10', '01-04 09:10'])
})

test('a run that stands aside holds no slot', async () => {
  const clock = new FakeClock('2027-01-04T08:00Z')
  const scheduler = new Scheduler(openDatabase(':memory:'), clock)
  const spec = { lane: 'task', timing: { interval: 60 }, url: 'https://one.test/' } as const
  const waiter = scheduler.add({ ...spec, id: 'waits', run: ({ standAside }) => new Promise(() => standAside()) })
  let runs = 0
  scheduler.add({ ...spec, id: 'works', run: async () => runs++ })
  scheduler.start()
  await clock.pass(3 * MINUTE)
  expect([waiter.state.activity, runs]).toEqual(['waiting', 3])
})

test('2,000 idle jobs share one timer and write nothing', async () => {
  const clock = new FakeClock('2027-01-04T10:00Z')
  const database = openDatabase(':memory:')
  const scheduler = new Scheduler(database, clock)
  const timing = { cron: '0 9 * * *', timezone: 'UTC' }
  for (let id = 0; id < 2000; id++) scheduler.add({ id: String(id), lane: 'check', timing, run: async () => {} })
  const writes = (): unknown => database.prepare('SELECT total_changes() AS n').get()?.n
  const before = writes()
  scheduler.start()
  await clock.pass(HOUR)
  expect([clock.wakings, writes()]).toEqual([180, before])
})

const jobs = fc.array(
  fc.record({
    interval: fc.integer({ min: 20, max: 600 }),
    takes: fc.integer({ min: 0, max: 90_000 }),
    host: fc.constantFrom('a', 'b', 'c'),
    fails: fc.boolean(),
  }),
  { minLength: 1, maxLength: 12 },
)
const happenings = fc.array(
  fc.tuple(fc.constantFrom('pass', 'sleep', 'back', 'restart', 'pause'), fc.integer({ min: 1, max: 20 * MINUTE })),
  { maxLength: 8 },
)

test('whatever happens: no overlap, no burst, no limit passed and no job left behind', async () => {
  const property = fc.asyncProperty(jobs, happenings, async (specs, events) => {
    const clock = new FakeClock('2027-01-04T08:00Z')
    const database = openDatabase(':memory:')
    const starts = specs.map((): number[] => [])
    const faults: string[] = []
    let slept = 0
    function boot(): Scheduler {
      const scheduler = new Scheduler(database, clock)
      const running = new Set<number>()
      for (const [index, { interval, takes, host, fails }] of specs.entries()) {
        async function run(): Promise<boolean> {
          if (running.has(index)) faults.push('overlap')
          running.add(index)
          if (running.size > LIMITS.task.all) faults.push('too many')
          if ([...running].filter((other) => specs[other]?.host === host).length > 1) faults.push('crowded host')
          const now = clock.elapsed() + slept
          if (now - (starts[index]?.at(-1) ?? -Infinity) < (interval * 1000) / 2) faults.push('burst')
          starts[index]?.push(now)
          await clock.sleep(takes)
          running.delete(index)
          return fails
        }
        const url = `https://${host}.test/`
        scheduler.add({ id: String(index), lane: 'task', timing: { interval }, url, run, failed: (failed) => failed })
      }
      scheduler.start()
      return scheduler
    }
    let scheduler = boot()
    for (const [kind, ms] of events) {
      if (kind === 'sleep') slept += ms
      if (kind === 'sleep' || kind === 'back') clock.jump(kind === 'sleep' ? ms : -ms)
      if (kind === 'restart') scheduler.shutDown()
      scheduler.setPaused(kind === 'pause')
      await clock.pass(kind === 'sleep' || kind === 'back' ? 30_000 : ms)
      if (kind === 'restart') scheduler = boot()
    }
    scheduler.setPaused(false)
    const counts = starts.map(({ length }) => length)
    await clock.pass(90 * MINUTE)
    expect(faults).toEqual([])
    expect(starts.filter(({ length }, index) => length === counts[index])).toEqual([])
  })
  await fc.assert(property, { seed: 6, numRuns: 60 })
})
