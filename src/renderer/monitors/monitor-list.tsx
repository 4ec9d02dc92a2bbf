import { useVirtualizer } from '@tanstack/react-virtual'
import { useAtom, useAtomValue } from 'jotai'
import { CheckCheck, FileInput, Pencil, Plus, Radar, Search } from 'lucide-react'
import { type KeyboardEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { call } from '../bridge'
import { Button, IconButton } from '../common/button'
import { Empty } from '../common/empty'
import { isBlank } from '../common/format'
import { complain } from '../common/notices'
import { PanelHeader } from '../common/panel'
import { activePaneAtom } from '../state'
import { EDITOR, IMPORT, show, watchPage } from './actions'
import { MonitorRow, ROW_HEIGHT } from './monitor-row'
import { Segments } from './segments'
import { draftAtom, searchAtom } from './state'
import { isInTrouble } from './status'

const FILTERS = {
  all: () => true,
  unread: ({ unread }: MonitorSummary) => unread > 0,
  trouble: isInTrouble,
}
const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }

/** Where the list was when the person opened a monitor. */
let scrolledTo = 0
const noteScroll = (offset: number): void => void (scrolledTo = offset)

function Rows({ monitors }: { monitors: MonitorSummary[] }) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: monitors.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: () => Math.min(scrolledTo, monitors.length * ROW_HEIGHT),
    onChange: ({ scrollOffset }) => noteScroll(scrollOffset ?? 0),
    overscan: 3,
  })
  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key]
    const from = event.target instanceof HTMLElement ? event.target.dataset.monitor : undefined
    const to = step && from && monitors[monitors.findIndex(({ id }) => id === from) + step]
    if (!to) return
    event.preventDefault()
    const row = scroller.current?.querySelector<HTMLElement>(`[data-monitor="${CSS.escape(to.id)}"]`)
    row?.focus({ preventScroll: true })
    row?.scrollIntoView({ block: 'nearest' })
  }
  return (
    <div ref={scroller} role="presentation" className="min-h-0 flex-1 overflow-y-auto p-2" onKeyDown={onKeyDown}>
      <ul aria-label={t('monitors.title')} className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const monitor = monitors[index]
          return monitor && <MonitorRow key={monitor.id} monitor={monitor} top={start} />
        })}
      </ul>
    </div>
  )
}

function Searchable({ monitors }: { monitors: MonitorSummary[] }) {
  const { t } = useTranslation()
  const [search, setSearch] = useAtom(searchAtom)
  const [filter, setFilter] = useState<keyof typeof FILTERS>('all')
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = ({ name, url, space }: MonitorSummary): boolean =>
    words.every((word) => `${name} ${url} ${space}`.toLowerCase().includes(word))
  const shown = monitors.filter((monitor) => FILTERS[filter](monitor) && matches(monitor)).reverse()
  const options = (['all', 'unread', 'trouble'] as const).map((value) => ({
    value,
    label: t(`monitors.filters.${value}`),
    count: monitors.filter(FILTERS[value]).length,
  }))
  return (
    <>
      <div className="bar pr-2 pl-4">
        <Search className="text-muted" />
        <input
          type="search"
          aria-label={t('monitors.search')}
          placeholder={t('monitors.search')}
          className="h-7 min-w-0 flex-1 px-1 outline-none placeholder:text-muted/70"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Segments label={t('monitors.filters.label')} options={options} value={filter} onChange={setFilter} />
      </div>
      {shown.length > 0 ? <Rows monitors={shown} /> : <Empty icon={Search} text={t('monitors.noMatch')} />}
    </>
  )
}

export function MonitorList({ monitors }: { monitors: MonitorSummary[] }) {
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const draft = useAtomValue(draftAtom)
  const watch = { disabled: isBlank(pane?.tab?.url), onClick: () => pane && watchPage(pane) }
  return (
    <>
      <PanelHeader title={t('monitors.title')}>
        {draft && (
          <Button look="quiet" icon={Pencil} onClick={() => show(EDITOR)}>
            {t('monitors.resumeDraft')}
          </Button>
        )}
        {monitors.some(FILTERS.unread) && (
          <IconButton
            icon={CheckCheck}
            label={t('monitors.readAll')}
            onClick={() => void call('markMonitorRead', { all: true }).catch(complain)}
          />
        )}
        <IconButton icon={FileInput} label={t('monitors.import.title')} onClick={() => show(IMPORT)} />
        <IconButton icon={Plus} label={t('monitors.watchShown')} {...watch} />
      </PanelHeader>
      {monitors.length > 0 ? (
        <Searchable monitors={monitors} />
      ) : (
        <Empty icon={Radar} title={t('monitors.empty.title')} text={t('monitors.empty.text')}>
          <Button look="primary" icon={Radar} {...watch}>
            {t('monitors.empty.watch')}
          </Button>
          <Button icon={FileInput} onClick={() => show(IMPORT)}>
            {t('monitors.empty.import')}
          </Button>
        </Empty>
      )}
    </>
  )
}
