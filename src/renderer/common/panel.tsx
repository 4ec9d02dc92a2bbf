import { ArrowLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from './button'

/** The top of the panel beside the live view. Its children are the controls at its end. */
export function PanelHeader({ title, onBack, children }: { title: string; onBack?(): void; children?: ReactNode }) {
  const { t } = useTranslation()
  return (
    <header className={`bar pr-1.5 ${onBack ? 'pl-1.5' : 'pl-4'}`}>
      {onBack && <IconButton icon={ArrowLeft} label={t('common.back')} onClick={onBack} />}
      <h1 title={title} className="mr-auto truncate font-semibold">
        {title}
      </h1>
      {children}
    </header>
  )
}

/** A titled part of a panel or of the settings. */
export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <header className="flex min-h-7 items-center gap-1.5">
        <h2 className="heading mr-auto">{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  )
}

/** Names with their values, in two columns. One without a value is left out. */
export function Facts({ facts }: { facts: readonly (readonly [name: string, value: ReactNode])[] }) {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
      {facts
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere select-text">{value}</dd>
          </div>
        ))}
    </dl>
  )
}
