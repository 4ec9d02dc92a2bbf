import type { ReactNode } from 'react'
import type { TextPart } from '../../../shared/monitor-checks'

export const Removed = ({ children }: { children: ReactNode }) => (
  <del className="rounded-xs bg-bad/12 box-decoration-clone px-0.5 text-bad decoration-bad/60">{children}</del>
)

export const Added = ({ children }: { children: ReactNode }) => (
  <ins className="rounded-xs bg-good/15 box-decoration-clone px-0.5 font-medium text-good no-underline">{children}</ins>
)

export const Words = ({ parts }: { parts: readonly TextPart[] }) =>
  parts.map(({ kind, text }, index) => {
    const Part = { same: 'span' as const, added: Added, removed: Removed }[kind]
    return <Part key={index}>{text}</Part>
  })
