import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

const TONES = {
  plain: 'bg-hover text-muted',
  accent: 'bg-accent/12 text-accent',
  good: 'bg-good/12 text-good',
  warn: 'bg-notice text-warn',
  bad: 'bg-bad/12 text-bad',
}

export type Tone = keyof typeof TONES

export function Badge({
  tone = 'plain',
  icon: Icon,
  children,
}: {
  tone?: Tone
  icon?: LucideIcon
  children: ReactNode
}) {
  return (
    <span
      className={`inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap ${TONES[tone]}`}
    >
      {Icon && <Icon className="size-3!" />}
      {children}
    </span>
  )
}
