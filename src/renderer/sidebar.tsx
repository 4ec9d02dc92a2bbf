import { atom, useAtom, useAtomValue, useSetAtom } from 'jotai'
import {
  CalendarClock,
  Hand,
  History,
  ListVideo,
  type LucideIcon,
  MessageSquare,
  NotebookPen,
  Play,
  Radar,
  ScanSearch,
  ScrollText,
  Settings,
  ShieldCheck,
} from 'lucide-react'
import type { MouseEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { Place } from '../shared/ipc/places'
import { call } from './bridge'
import { Badge } from './common/badge'
import { complain } from './common/notices'
import { WaitingCard, waitingCountAtom } from './gate/waiting'
import { unreadMonitorsAtom } from './monitors/state'
import { SpaceList } from './spaces/space-list'
import { desktopAtom, dialogAtom, isUnderWay, placeAtom, runsAtom } from './state'
import { unsavedCountAtom } from './tasks/state'
import { proposalCountAtom } from './workspace/state'

const allPausedAtom = atom((get) => get(desktopAtom).allPaused)
const underWayCountAtom = atom((get) => get(runsAtom).filter(isUnderWay).length)

interface LinkProps {
  icon: LucideIcon
  label: string
  isCurrent?: boolean
  count?: number
  isUrgent?: boolean
  onClick(event: MouseEvent): void
}

function Link({ icon: Icon, label, isCurrent, count, isUrgent, onClick }: LinkProps) {
  return (
    <button
      type="button"
      aria-current={isCurrent ? 'page' : undefined}
      className="flex h-7 shrink-0 items-center gap-2 rounded-md px-2 font-medium hover:bg-hover aria-[current]:bg-hover"
      onClick={onClick}
    >
      <Icon className="text-muted" />
      <span className="mr-auto">{label}</span>
      {count ? <Badge tone={isUrgent ? 'warn' : 'accent'}>{count}</Badge> : null}
    </button>
  )
}

/** `onEnter` is called when the keyboard chooses a section, whose panel would else lie beyond all the Spaces. */
export function Sidebar({ onEnter }: { onEnter(): void }) {
  const { t } = useTranslation()
  const [place, setPlace] = useAtom(placeAtom)
  const setDialog = useSetAtom(dialogAtom)
  const underWay = useAtomValue(underWayCountAtom)
  const unread = useAtomValue(unreadMonitorsAtom)
  const allPaused = useAtomValue(allPausedAtom)
  const waiting = useAtomValue(waitingCountAtom)
  const proposals = useAtomValue(proposalCountAtom)
  const unsaved = useAtomValue(unsavedCountAtom)
  const to = (section: Place['section']) => ({
    isCurrent: section === place.section,
    onClick({ detail }: MouseEvent) {
      setPlace({ section })
      if (detail === 0) onEnter()
    },
  })
  return (
    <nav className="flex flex-col gap-0.5 border-r bg-sunken p-2 pt-1.5">
      <Link icon={Hand} label={t('nav.hands')} {...to('hands')} />
      <Link icon={ListVideo} label={t('editor.title')} count={unsaved} isUrgent {...to('tasks')} />
      <Link icon={History} label={t('nav.runs')} count={underWay} {...to('runs')} />
      <Link icon={Radar} label={t('monitors.title')} count={unread} {...to('monitors')} />
      <Link icon={CalendarClock} label={t('schedules.title')} {...to('schedules')} />
      <Link icon={MessageSquare} label={t('chat.title')} {...to('chat')} />
      <div className="mx-2 my-1 border-t" />
      <Link icon={ScanSearch} label={t('inspect.title')} {...to('inspect')} />
      <Link icon={ShieldCheck} label={t('gate.title')} count={waiting} isUrgent {...to('approvals')} />
      <Link icon={ScrollText} label={t('gate.activity.title')} {...to('activity')} />
      <Link icon={NotebookPen} label={t('workspace.title')} count={proposals} {...to('workspace')} />
      <SpaceList />
      <WaitingCard />
      {allPaused && (
        <Link
          icon={Play}
          label={t('nav.resumeAll')}
          onClick={() => void call('pauseAll', { paused: false }).catch(complain)}
        />
      )}
      <Link icon={Settings} label={t('settings.title')} onClick={() => setDialog({ kind: 'settings' })} />
    </nav>
  )
}
