import { type MouseEvent, type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from 'react'
import { on } from '../bridge'
import { overlaysAtom, store, templateDialogAtom } from '../state'

const READING_MS = 800

/**
 * Buttons that take no press that was meant for something else. They wake a moment after they appear or are
 * uncovered, and each press before that starts the moment again. Give it a `key` that changes with their meaning.
 */
export function Deliberate({ className = '', children }: { className?: string; children: ReactNode }) {
  const [startles, setStartles] = useState(0)
  const [wokeAfter, setWokeAfter] = useState<number>()
  const isAwake = wokeAfter === startles
  const group = useRef<HTMLDivElement>(null)

  useEffect(() => {
    const timer = setTimeout(() => setWokeAfter(startles), READING_MS)
    return () => clearTimeout(timer)
  }, [startles])

  const startle = (): void => setStartles((count) => count + 1)
  useEffect(() => {
    // Keys that the person types elsewhere must not find one of these when the focus comes back.
    const dropFocus = (): void => group.current?.querySelector<HTMLElement>(':focus')?.blur()
    const listening = new AbortController()
    window.addEventListener('blur', dropFocus, listening)
    document.addEventListener('visibilitychange', startle, listening)
    const ends = [on('destination', startle), store.sub(overlaysAtom, startle), store.sub(templateDialogAtom, startle)]
    return () => {
      listening.abort()
      for (const end of ends) end()
    }
  }, [])

  // A key that is held down was pressed for something else.
  const refuseRepeat = (event: SyntheticEvent & { repeat: boolean; key: string }): void =>
    void (event.repeat && event.key !== 'Tab' && event.preventDefault())

  // So was a double click whose first half went elsewhere, such as to a notice that lay over them.
  const refuseSecond = (event: MouseEvent): void => void (event.detail > 1 && event.stopPropagation())

  return (
    <div
      ref={group}
      onClickCapture={refuseSecond}
      onPointerDownCapture={() => isAwake || startle()}
      onKeyDownCapture={refuseRepeat}
    >
      <fieldset disabled={!isAwake} className={`min-w-0 disabled:pointer-events-none ${className}`}>
        {children}
      </fieldset>
    </div>
  )
}
