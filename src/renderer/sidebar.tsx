import { useAtom, useAtomValue, useSetAtom } from 'jotai'
import { CalendarClock, Hand, History, type LucideIcon, NotebookPen, Radar, Settings } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { SpaceList } from './spaces/space-list'
import { dialogAtom, isUnderWay, placeAtom, runsAtom } from './state'
import { proposalCountAtom } from './workspace/state'

interface LinkProps {
  icon: LucideIcon
  label: string
  isCurrent?: boolean
  count?: number
  onClick(): void
}

function Link({ icon: Icon, label, isCurrent, count, onClick }: LinkProps) {
  return (
    <button
      type="button"
      aria-current={isCurrent ? 'page' : undefined}
      className="flex h-7 items-center gap-2 rounded-md px-2 font-medium hover:bg-hover aria-[current]:bg-hover"
      onClick={onClick}
    >
      <Icon className="text-muted" />
      {label}
      {count ? <span className="ml-auto text-xs text-accent tabular-nums">{count}</span> : null}
    </button>
  )
}

export function Sidebar() {
  const { t } = useTranslation()
  const [{ section }, setPlace] = useAtom(placeAtom)
  const setDialog = useSetAtom(dialogAtom)
  const underWay = useAtomValue(runsAtom).filter(isUnderWay).length
  const proposals = useAtomValue(proposalCountAtom)
  return (
    <nav className="flex flex-col gap-0.5 border-r bg-sunken p-2 pt-1.5">
      <Link
        icon={Hand}
        label={t('nav.hands')}
        isCurrent={section === 'hands'}
        onClick={() => setPlace({ section: 'hands' })}
      />
      <Link
        icon={History}
        label={t('nav.runs')}
        isCurrent={section === 'runs'}
        count={underWay}
        onClick={() => setPlace({ section: 'runs' })}
      />
      <Link
        icon={Radar}
        label={t('monitors.title')}
        isCurrent={section === 'monitors'}
        onClick={() => setPlace({ section: 'monitors' })}
      />
      <Link
        icon={CalendarClock}
        label={t('schedules.title')}
        isCurrent={section === 'schedules'}
        onClick={() => setPlace({ section: 'schedules' })}
      />
      <Link
        icon={NotebookPen}
        label={t('workspace.title')}
        isCurrent={section === 'workspace'}
        count={proposals}
        onClick={() => setPlace({ section: 'workspace' })}
      />
      <SpaceList />
      <Link icon={Settings} label={t('settings.title')} onClick={() => setDialog({ kind: 'settings' })} />
    </nav>
  )
}
