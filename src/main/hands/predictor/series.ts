/** From readings in any order, with gaps and duplicates, to one value for each step. */
import { HandError } from '../../../shared/errors'
import { calendarOf, evenSteps, usualGap } from './calendar'
import { DAY, isoOf, type Moment } from './dates'
import { cheapest, differences, mean, median, range, sum } from './statistics'

const MIN_POINTS = 8
const MAX_STEPS = 3000
const LEAST_FULLNESS = 0.4
const STRAY_GAP = 9

export interface Reading extends Moment {
  value: number
}

export interface Series {
  /** NaN is a gap. The first and the last are none. */
  values: number[]
  /** The ISO time of a value, or of one to come. */
  timeAt(index: number): string
  seasons: number[]
}

export function checkLength(count: number, field = 'inputPath'): void {
  if (count >= MIN_POINTS) return
  throw new HandError(
    'invalid_input',
    `The series is too short: it has ${count} values, and a forecast takes at least ${MIN_POINTS}.`,
    {
      field,
      remedy: 'Give a longer series. To find a season it takes two whole ones.',
    },
  )
}

export const distinct = (times: number[]): number[] => [...new Set(times)].sort((a, b) => a - b)

function merged(groups: number[][], way: string | undefined, notes: string[]): number[] {
  const differing = groups.filter((values) => new Set(values).size > 1).length
  if (!way && differing > groups.length / 4) {
    throw new HandError(
      'invalid_input',
      `${differing} of ${groups.length} dates have several values. Should they be added up or averaged?`,
      {
        field: 'duplicates',
        remedy: 'Set duplicates to sum, mean or last.',
      },
    )
  }
  const repeats = sum(groups.map(({ length }) => length - 1))
  if (!way && repeats > 0) notes.push(`Rows that repeat a date, and were averaged with it: ${repeats}.`)
  return groups.map((values) => (way === 'sum' ? sum(values) : way === 'last' ? (values.at(-1) ?? NaN) : mean(values)))
}

export function seriesOfRows(readings: Reading[], duplicates: string | undefined, notes: string[]): Series {
  const { offset } = cheapest(readings, ({ wall }) => -wall) ?? {}
  const walls = distinct(readings.map(({ wall }) => wall))
  // Days follow the clock on the wall through a change to summer time, and hours don't.
  const isByDay = median(differences(walls)) > 0.9 * DAY
  const timeOf = ({ wall, offset: own = offset }: Moment): number =>
    isByDay ? wall : wall - (own ?? 0) + (offset ?? 0)
  const times = distinct(readings.map(timeOf))
  checkLength(times.length)
  const calendar = calendarOf(times)
  const byStep = Map.groupBy(
    readings.toSorted((a, b) => timeOf(a) - timeOf(b)),
    (reading) => calendar.stepAt(timeOf(reading)),
  )
  const outside = byStep.get(undefined)?.length
  if (outside) notes.push(`Rows outside the usual days or hours, which were left out: ${outside}.`)
  const all = [...byStep.keys()].filter((step) => step !== undefined)
  const hasClock = all.some((step) => calendar.timeOf(step) % DAY !== 0)
  const isoAt = (step: number): string => isoOf({ wall: calendar.timeOf(step), offset }, hasClock)
  const last = all.at(-1) ?? 0
  const steps = all.filter((step) => step > last - MAX_STEPS)
  const first = steps[0] ?? 0
  const length = last - first + 1
  if (steps.length < LEAST_FULLNESS * length || steps.length < Math.min(all.length, MIN_POINTS)) {
    const gaps = differences(all)
    const widest = gaps.indexOf(cheapest(gaps, (gap) => -gap) ?? 0)
    const [from, to] = all.slice(widest, widest + 2).map(isoAt)
    throw new HandError('invalid_input', `Most of the series is missing. Its longest gap is from ${from} to ${to}.`, {
      field: 'inputPath',
      remedy: 'Check those dates, or keep only the rows after the gap.',
    })
  }
  checkLength(steps.length)
  const [before = last] = steps.slice(-2)
  // A mistyped year would move the whole forecast.
  if (last - before > Math.max(STRAY_GAP, 2 * Math.max(...differences(steps.slice(0, -1))))) {
    throw new HandError(
      'invalid_input',
      `The last date, ${isoAt(last)}, is far after the one before it, ${isoAt(before)}.`,
      {
        field: 'inputPath',
        remedy: 'Correct that cell, or delete its row.',
      },
    )
  }
  if (steps.length < all.length) notes.push(`Only the last ${MAX_STEPS} steps were used.`)
  if (steps.length < length)
    notes.push(`Steps without a value, which count as unknown and not as zero: ${length - steps.length}.`)
  const known = merged(
    steps.map((step) => byStep.get(step)?.map(({ value }) => value) ?? []),
    duplicates,
    notes,
  )
  const values = range(length).map(() => NaN)
  for (const [index, step] of steps.entries()) values[step - first] = known[index] ?? NaN
  return { values, timeAt: (index) => isoAt(first + index), seasons: calendar.seasons }
}

/** A monitor forgets old checks that found no change, so a value holds until the next. */
export function seriesOfChecks(checks: { at: string; value: number }[], notes: string[]): Series {
  checkLength(checks.length, 'monitorId')
  const times = checks.map(({ at }) => Date.parse(at))
  const gap = usualGap(times.slice(-100))
  const all: number[] = []
  for (const [index, { value }] of checks.entries()) {
    const steps = ((times[index] ?? 0) - (times[index - 1] ?? NaN)) / gap
    // A check by hand between two others is no step of its own.
    if (steps < 1 / 3) all.pop()
    else all.push(...range(Math.min(Math.round(steps) - 1, MAX_STEPS) || 0).map(() => all.at(-1) ?? value))
    all.push(value)
  }
  if (all.length > MAX_STEPS) notes.push(`Only the last ${MAX_STEPS} steps were used.`)
  const values = all.slice(-MAX_STEPS)
  checkLength(values.length, 'monitorId')
  const { timeOf, seasons } = evenSteps(gap, times.at(-1) ?? 0)
  return { values, timeAt: (index) => new Date(timeOf(index + 1 - values.length)).toISOString(), seasons }
}
