import { useAtomValue } from 'jotai'
import { ChevronsUp, Maximize, Minimize, Presentation, X } from 'lucide-react'
import { type ComponentType, createElement, lazy, type ReactNode, Suspense, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { Staged, StageSize } from '../../shared/stage'
import { Button, IconButton } from '../common/button'
import { CoverPages } from '../common/hooks'
import { send } from '../common/notices'
import { titleOf, useHands } from '../hand/state'
import { worded } from '../i18n/index'
import { STAGE_WORDS } from '../i18n/stage'
import { desktopAtom } from '../state'
import { byHand } from './by-hand'

export type StageProps = Pick<Staged, 'id' | 'change' | 'size'>

/** What a built-in Hand shows on the stage, by its name. */
const views = byHand(import.meta.glob<{ default: ComponentType<StageProps> }>('./*/stage.tsx'), lazy)

export const openStage = (hand: string, id: string, size: StageSize = 'open'): void =>
  void send('setStage', { staged: { hand, id, size } })

const LAYOUTS: Record<StageSize, string> = { folded: '', open: 'absolute inset-0 z-10', full: 'fixed inset-0 z-20' }

function Stage({ hand, id, size, change }: Staged) {
  useTranslation()
  const known = useHands()?.find(({ name }) => name === hand)
  const title = known ? titleOf(known) : ''
  const word = (key: keyof typeof STAGE_WORDS): string => worded(STAGE_WORDS[key])
  const resize = (to: StageSize) => (): void => openStage(hand, id, to)
  const view = size !== 'folded' && views.get(hand)

  const onKey = useEffectEvent(({ key, defaultPrevented }: KeyboardEvent) => {
    if (key === 'Escape' && size === 'full' && !defaultPrevented) openStage(hand, id)
  })
  useEffect(() => {
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])

  const shy = 'absolute top-2 right-2 z-10 rounded-md bg-surface opacity-0 focus-within:opacity-100 hover:opacity-100'
  return (
    <section aria-label={word('stage')} className={`flex flex-col bg-surface ${LAYOUTS[size]}`}>
      {size === 'full' ? (
        <div className={shy}>
          <IconButton icon={Minimize} label={word('leaveFull')} onClick={resize('open')} />
        </div>
      ) : (
        <header className="bar gap-0.5 pr-1.5">
          <Presentation className="mr-1.5 text-accent" />
          <h2 className="mr-auto truncate font-semibold">{title}</h2>
          {size === 'folded' && <Button onClick={resize('open')}>{word('show')}</Button>}
          {size === 'open' && <IconButton icon={ChevronsUp} label={word('fold')} onClick={resize('folded')} />}
          <IconButton icon={Maximize} label={word('full')} onClick={resize('full')} />
          <IconButton icon={X} label={word('close')} onClick={() => void send('setStage', {})} />
        </header>
      )}
      {view && <CoverPages />}
      <Suspense>{view && createElement(view, { key: id, id, change, size })}</Suspense>
    </section>
  )
}

const noteTyping = (isTyping: boolean) => (): void => void send('noteTyping', { isTyping })

/** Lays what a Hand presents over the live view, which is its child. */
export function StageFrame({ children }: { children: ReactNode }) {
  const { stage } = useAtomValue(desktopAtom)
  return (
    <div className="relative flex min-w-0 flex-1 flex-col">
      {stage && <Stage {...stage} />}
      <div
        role="presentation"
        className="flex min-h-0 flex-1"
        inert={stage && stage.size !== 'folded'}
        onInput={noteTyping(true)}
        onBlur={noteTyping(false)}
        onKeyDownCapture={({ key }) => key === 'Enter' && noteTyping(false)()}
      >
        {children}
      </div>
    </div>
  )
}
