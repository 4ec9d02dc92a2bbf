import { useAtomValue, useSetAtom } from 'jotai'
import { Ellipsis, Plus, Video } from 'lucide-react'
import { memo } from 'react'
import { useTranslation } from 'react-i18next'
import type { SpaceState } from '../../shared/ipc/state'
import { IconButton } from '../common/button'
import { pageName } from '../common/format'
import { Menu } from '../common/menu'
import { send } from '../common/notices'
import { useMediaWords } from '../i18n/media'
import { activePaneAtom, desktopAtom, dialogAtom } from '../state'
import { SpaceActions } from './space-actions'

const DOTS = {
  connecting: 'bg-warn motion-safe:animate-pulse',
  active: 'bg-good',
  idle: 'border border-muted',
  error: 'bg-bad',
}

export function StatusDot({ status }: Pick<SpaceState, 'status'>) {
  const { t } = useTranslation()
  return (
    <span title={t(`spaces.status.${status}`)} className={`size-2 shrink-0 rounded-full ${DOTS[status]}`}>
      <span className="sr-only">{t(`spaces.status.${status}`)}</span>
    </span>
  )
}

/** Who is in control, when that is news. */
function useControl({ id, tab, isCutOff }: SpaceState): { text: string; look: string } | undefined {
  const { t } = useTranslation()
  const { approvals, takeovers } = useAtomValue(desktopAtom)
  const takeover = takeovers.find(({ space }) => space.id === id)
  if (takeover?.handOff) return { text: t('gate.states.needsYou'), look: 'text-warn' }
  if (takeover) return { text: t('gate.states.takenOver'), look: 'text-accent' }
  if (approvals.some(({ space }) => space?.id === id)) return { text: t('gate.states.asks'), look: 'text-warn' }
  if (isCutOff) return { text: t('setup.cutOff'), look: 'text-warn' }
  return tab?.driver && { text: t(`spaces.driver.${tab.driver}`), look: 'text-accent' }
}

function SpaceRow({ space, isCurrent }: { space: SpaceState; isCurrent: boolean }) {
  const { t } = useTranslation()
  const { id, name, status, owner, tab } = space
  const control = useControl(space)
  const word = useMediaWords()
  const isFilmed = useAtomValue(desktopAtom).filmings.some(({ spaceId }) => spaceId === id)
  return (
    <li aria-label={name} className="group relative">
      <button
        type="button"
        aria-current={isCurrent || undefined}
        className="block w-full rounded-md px-2 py-1 text-left group-hover:bg-hover aria-[current]:bg-hover"
        onClick={() => void send('showSpace', { spaceId: id })}
      >
        <span className="flex items-center gap-3 pr-5 pl-1">
          <StatusDot status={status} />
          <span className="truncate font-medium">{name}</span>
          {isFilmed && <Video aria-label={word('filmed')} className="-ml-1.5 size-3.5! text-bad" />}
        </span>
        <span className="block truncate pl-6 text-xs text-muted">
          {t(`spaces.owner.${owner}`)} ·{' '}
          {control && (
            <>
              <span className={control.look}>{control.text}</span> ·{' '}
            </>
          )}
          {tab ? pageName(tab) : t('spaces.noPage')}
        </span>
      </button>
      <Menu
        trigger={
          <IconButton
            icon={Ellipsis}
            label={t('spaces.actions', { name })}
            className={`absolute top-0 right-0 group-hover:opacity-100 focus-visible:opacity-100 aria-expanded:opacity-100 ${isCurrent ? '' : 'opacity-0'}`}
          />
        }
      >
        <SpaceActions space={space} />
      </Menu>
    </li>
  )
}

export const SpaceList = memo(() => {
  const { t } = useTranslation()
  const { spaces } = useAtomValue(desktopAtom)
  const current = useAtomValue(activePaneAtom)?.spaceId
  const setDialog = useSetAtom(dialogAtom)
  return (
    <section aria-label={t('spaces.title')} className="mt-3 flex min-h-0 flex-1 flex-col">
      <header className="flex items-center justify-between pl-2">
        <h2 className="heading">{t('spaces.title')}</h2>
        <IconButton icon={Plus} label={t('spaces.newSpace.title')} onClick={() => setDialog({ kind: 'newSpace' })} />
      </header>
      {spaces.length === 0 && <p className="px-2 py-1 text-xs text-muted">{t('spaces.empty')}</p>}
      <ul className="space-y-0.5 overflow-y-auto">
        {spaces.map((space) => (
          <SpaceRow key={space.id} space={space} isCurrent={space.id === current} />
        ))}
      </ul>
    </section>
  )
})
