/** What differed between two loads, and whether it is ignored. */
import type { Noise } from '../../../shared/monitor-checks'
import type { Draft } from './draft'

/** What ignoring it adds or takes away. It is empty if it can't be ignored, like a column that a test needs. */
export function noiseName({ ignore, ignoreText, column }: Noise, { key, filters, condition }: Draft): string {
  if (column === undefined) return ignoreText ?? ignore ?? ''
  const needed = [...key, ...[...filters, condition].map(({ field }) => field)]
  return ignoreText ?? (needed.includes(column) ? '' : column)
}

/** A saved monitor ignores nothing more unless the person says so. */
export function isIgnored(noise: Noise, draft: Draft): boolean {
  const name = noiseName(noise, draft)
  const chosen = Object.hasOwn(draft.noiseChoices, name) ? draft.noiseChoices[name] : undefined
  return name !== '' && (chosen ?? draft.id === undefined)
}

export function withoutNoise(draft: Draft, found: Noise[]): Draft {
  const noise = found.filter((one) => isIgnored(one, draft))
  const parts = noise.filter(({ ignoreText }) => ignoreText === undefined)
  return {
    ...draft,
    ignoreText: [draft.ignoreText, ...noise.flatMap(({ ignoreText }) => ignoreText ?? [])].join('\n'),
    ignore: [...draft.ignore, ...parts.flatMap(({ column, ignore }) => (column ? [] : { selector: ignore }))],
    columns: draft.columns.filter(({ name }) => parts.every(({ column }) => column !== name)),
  }
}
