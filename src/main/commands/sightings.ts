import { isLasting, type Repair, type Sighting, spellSigns } from '../../shared/signs'
import type { Call } from './call'

const TARGET_ARGUMENTS = ['target', 'from', 'to']

/** Taking signs costs a little, so it is done only for someone who will use them. */
export function watchTargets({ deadline, command: { args }, onTargets }: Call): void {
  if (onTargets || isLasting(args.target) || isLasting(args.from) || isLasting(args.to)) deadline.sightings = new Map()
}

function logRepair({ reporter }: Call, repair: Repair): void {
  const message = `Found ${spellSigns(repair.before)}, although these signs have changed: ${repair.changed.join(', ')}`
  reporter.log({ level: 'warn', message, details: { repair } })
}

/** Once a command has succeeded: tells what its targets turned out to be, and logs the repairs. */
export function reportTargets(call: Call): void {
  const { sightings } = call.deadline
  if (!sightings) return
  const seen = TARGET_ARGUMENTS.flatMap((argument): [string, Sighting][] => {
    const sighting = sightings.get(call.command.args[argument])
    return sighting ? [[argument, sighting]] : []
  })
  for (const [argument, { signs, changed }] of seen) {
    const given = call.command.args[argument]
    if (isLasting(given) && changed.length > 0)
      logRepair(call, { argument, before: given.signs, after: signs, changed })
  }
  if (seen.length > 0) call.onTargets?.(Object.fromEntries(seen.map(([argument, { signs }]) => [argument, { signs }])))
}
