import { ScrollText } from 'lucide-react'
import { useLayoutEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { valueAt } from '../../shared/dotted-paths'
import { cellText } from '../../shared/results'
import type { LogEntry } from '../../shared/runs'
import { Empty } from '../common/empty'
import { clockTime } from '../common/format'
import { activityText } from '../i18n/index'

const COLOURS = { info: 'text-muted', action: 'text-accent', warn: 'text-warn', error: 'text-bad' }
const NEAR_THE_END = 24

export function LogLines({ entries, isCompact }: { entries: LogEntry[]; isCompact?: boolean }) {
  const { t } = useTranslation()
  return entries.map((entry, index) => (
    <div key={index} className="flex gap-2 text-xs/5 select-text">
      <time className="shrink-0 text-muted tabular-nums">{clockTime(entry.time)}</time>
      <span className={`w-10 shrink-0 ${COLOURS[entry.level]}`}>{t(`run.levels.${entry.level}`)}</span>
      <span className={isCompact ? 'truncate' : 'min-w-0 wrap-anywhere whitespace-pre-wrap'}>
        {activityText(entry)}
        {entry.details !== undefined && !valueAt(entry.details, 'repair') && (
          <code className="ml-1 text-muted">{cellText(entry.details)}</code>
        )}
      </span>
    </div>
  ))
}

/** It keeps to its end, unless the person has scrolled away. */
export function Log({ entries }: { entries: LogEntry[] }) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLDivElement>(null)
  const isAtEnd = useRef(true)
  useLayoutEffect(() => {
    if (isAtEnd.current && entries.length > 0) scroller.current?.scrollTo({ top: scroller.current.scrollHeight })
  }, [entries])
  if (entries.length === 0) return <Empty icon={ScrollText} text={t('run.noLog')} />
  return (
    <div
      ref={scroller}
      role="log"
      className="overflow-y-auto px-4 py-2"
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END
      }}
    >
      <LogLines entries={entries} />
    </div>
  )
}
