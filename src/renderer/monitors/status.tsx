import i18next from 'i18next'
import {
  BellDot,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  Diff,
  Flag,
  LockKeyhole,
} from 'lucide-react'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { cellText } from '../../shared/results'

const ICONS = {
  new: <CircleDashed className="text-muted" />,
  checking: <CircleDot className="text-accent" />,
  paused: <CirclePause className="text-muted" />,
  baseline: <Flag className="text-muted" />,
  unchanged: <CircleCheck className="text-good" />,
  changed: <Diff className="text-accent" />,
  alerted: <BellDot className="text-accent" />,
  signed_out: <LockKeyhole className="text-warn" />,
  failed: <CircleX className="text-bad" />,
}

export type Status = keyof typeof ICONS

export const StatusIcon = ({ status }: { status: Status }) => ICONS[status]

export const UnreadMark = ({ count }: { count: number }) => (
  <span className="size-1.5 shrink-0 rounded-full bg-accent">
    <span className="sr-only">{i18next.t('monitors.unread', { count })}</span>
  </span>
)

export const isInTrouble = ({ status }: { status: string }): boolean => status === 'failed' || status === 'signed_out'

export function statusOf(monitor: MonitorSummary): Status {
  if (monitor.checking) return 'checking'
  if (monitor.paused) return 'paused'
  if (monitor.unread > 0 && !isInTrouble(monitor)) return 'alerted'
  return monitor.status === 'baseline' ? 'unchanged' : monitor.status
}

export const valueText = (value: unknown): string =>
  typeof value === 'number' ? value.toLocaleString(i18next.language, { maximumFractionDigits: 10 }) : cellText(value)
