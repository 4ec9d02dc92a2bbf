/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A select can't hold such rows. */
import { useVirtualizer } from '@tanstack/react-virtual'
import { CircleAlert, GripVertical, RotateCw, SkipForward, StickyNote } from 'lucide-react'
import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isIncomplete } from '../checks'
import type { PlacedLine, TaskDraft } from '../lines'
import { unknownNames } from '../names'
import { StepWords } from '../step-words'
import type { StepAction } from './step-details'

const ROW = 28
const INDENT = 14
const PAGE = 10
const DRAG_START = 5
const SCROLL_MS = 30

interface StepListProps {
  draft: TaskDraft
  lines: PlacedLine[]
  selected?: string
  /** The number of the step that is being played. */
  playing?: number
  onSelect(key?: string): void
  onAct(action: StepAction): void
  onMove(key: string, gap: number): void
}

/** A line of the task in words, with signs of its options. */
export function LineWords({ line: { step, mark, isOn } }: { line: PlacedLine }) {
  const { t } = useTranslation()
  if (!step) return <span className="flex-1 text-xs text-muted">{t(`editor.marks.${mark ?? 'end'}`)}</span>
  return (
    <span className={`flex min-w-0 flex-1 items-center gap-1.5 ${isOn ? '' : 'line-through opacity-50'}`}>
      <StepWords step={step} />
      {Boolean(step.note) && <StickyNote aria-label={String(step.note)} className="size-3! text-muted" />}
      {step.onError === 'skip' && <SkipForward aria-label={t('editor.onError.skip')} className="size-3! text-muted" />}
      {step.onError === 'retry' && <RotateCw aria-label={t('editor.onError.retry')} className="size-3! text-muted" />}
    </span>
  )
}

function actionOf({ key, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): StepAction | undefined {
  if (altKey) return key === 'ArrowUp' ? 'up' : key === 'ArrowDown' ? 'down' : undefined
  if (ctrlKey || metaKey)
    return key === 'd' ? 'duplicate' : key === 'Enter' ? (shiftKey ? 'runFrom' : 'runOne') : undefined
  return key === 'Delete' || key === 'Backspace' ? 'delete' : key === ' ' ? 'toggle' : undefined
}

/** It draws only the lines in view. */
export function StepList({ draft, lines, selected, playing, onSelect, onAct, onMove }: StepListProps) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
  })
  const [gap, setGap] = useState<number>()
  const at = lines.findIndex(({ key }) => key === selected)
  const followed = playing === undefined ? at : lines.findIndex(({ number }) => number === playing)
  const height = rows.scrollRect?.height
  useEffect(() => {
    if (followed >= 0 && height) rows.scrollToIndex(followed)
  }, [followed, height, rows])

  function onKeyDown(event: KeyboardEvent): void {
    const action = actionOf(event)
    const places = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      PageUp: at - PAGE,
      PageDown: at + PAGE,
      Home: 0,
      End: Infinity,
    }
    const [, next] = Object.entries(places).find(([key]) => key === event.key) ?? []
    if (action) onAct(action)
    else if (next !== undefined) onSelect(lines[Math.max(0, Math.min(next, lines.length - 1))]?.key)
    else if (event.key === 'Escape') onSelect(undefined)
    else return
    event.preventDefault()
  }

  /** A press selects its line when it ends, so that the list holds still under a drag. */
  function onPointerDown({ button, clientY: startY, pointerId, currentTarget: list }: PointerEvent<HTMLElement>): void {
    const box = scroller.current
    if (button !== 0 || !box) return
    const placeAt = (y: number): number => (y - list.getBoundingClientRect().top) / ROW
    const line = lines[Math.floor(placeAt(startY))]
    if (!line) return
    let y = startY
    let isDragging = false
    const gapNow = (): number => Math.max(0, Math.min(Math.round(placeAt(y)), lines.length))
    const scrolling = setInterval(() => {
      if (!isDragging) return
      const { top, bottom } = box.getBoundingClientRect()
      box.scrollTop += Math.min(y - top, 0) + Math.max(y - bottom, 0)
      setGap(gapNow())
    }, SCROLL_MS)
    const listening = new AbortController()
    const options = { signal: listening.signal }
    function end({ type }: Event): void {
      listening.abort()
      clearInterval(scrolling)
      setGap(undefined)
      if (type === 'pointerup' && isDragging && line) onMove(line.key, gapNow())
      onSelect(line?.key)
    }
    function follow({ clientY }: { clientY: number }): void {
      y = clientY
      isDragging ||= line?.step !== undefined && Math.abs(y - startY) > DRAG_START
      if (isDragging) setGap(gapNow())
    }
    list.setPointerCapture(pointerId)
    list.addEventListener('pointermove', follow, options)
    for (const type of ['pointerup', 'pointercancel']) list.addEventListener(type, end, options)
  }

  return (
    <div
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={t('editor.tabs.steps')}
      aria-activedescendant={at < 0 ? undefined : selected}
      className={`group/list min-h-20 flex-1 overflow-y-auto ${at < 0 ? '' : 'outline-none'}`}
      onKeyDown={onKeyDown}
    >
      {lines.length === 0 && <p className="p-6 text-center text-muted">{t('editor.noSteps')}</p>}
      <div
        role="presentation"
        className="relative"
        style={{ height: lines.length * ROW }}
        onPointerDown={onPointerDown}
      >
        {rows.getVirtualItems().map(({ index, start }) => {
          const line = lines[index]
          if (!line) return null
          const { key, step, number, depth, isOn } = line
          const isFaulty = isIncomplete(line) || (isOn && unknownNames(draft, index).length > 0)
          return (
            <div
              key={key}
              id={key}
              role="option"
              aria-selected={key === selected}
              aria-current={step && number === playing ? 'step' : undefined}
              aria-posinset={index + 1}
              aria-setsize={lines.length}
              className="group absolute inset-x-1.5 flex items-center rounded-md pr-2 -outline-offset-1 outline-accent hover:bg-hover aria-selected:bg-accent/10 group-focus-visible/list:aria-selected:outline aria-[current]:bg-good/15"
              style={{ top: start, height: ROW }}
            >
              <GripVertical
                className={`invisible size-3! cursor-grab text-muted ${step ? 'group-hover:visible' : ''}`}
              />
              <span className="mr-2 w-6 shrink-0 text-right text-xs text-muted tabular-nums">{step && number + 1}</span>
              {Array.from({ length: depth }, (_, level) => (
                <span key={level} className="ml-1.5 h-full shrink-0 border-l" style={{ width: INDENT }} />
              ))}
              <LineWords line={line} />
              {isFaulty && <CircleAlert aria-label={t('editor.incomplete')} className="ml-1 size-3.5! text-warn" />}
            </div>
          )
        })}
        {gap !== undefined && (
          <div className="absolute inset-x-3 h-0.5 bg-accent" style={{ top: Math.max(gap * ROW - 2, 0) }} />
        )}
      </div>
    </div>
  )
}
