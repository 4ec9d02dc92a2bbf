import type { ScheduleSummary } from '../../shared/schedules'
import { findTemplate } from '../../shared/templates'
import type { Tone } from '../common/badge'
import { worded } from '../i18n/index'

export function taskTitle({ template, hand = '' }: { template?: string; hand?: string }): string {
  const known = findTemplate(template ?? '')
  return known ? worded(known.title) : (template ?? hand)
}

export const TONES = {
  sign_in: 'warn',
  hand_off: 'warn',
  approval: 'warn',
  waiting: 'warn',
  queued: 'accent',
  running: 'accent',
  paused: 'plain',
  completed: 'good',
  partial: 'warn',
  failed: 'bad',
  cancelled: 'plain',
  new: 'plain',
} satisfies Record<string, Tone>

/** What matters most about a schedule now. */
export function stateOf({ waiting, activity, paused, last }: ScheduleSummary): keyof typeof TONES {
  if (waiting) return waiting.for
  if (activity !== 'idle') return activity
  return paused ? 'paused' : (last?.status ?? 'new')
}
