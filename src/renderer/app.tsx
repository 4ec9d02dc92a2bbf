import { useAtom, useAtomValue } from 'jotai'
import { type RefObject, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { useTranslation } from 'react-i18next'
import { PANEL_WIDTH } from '../shared/settings'
import { BatchDialog } from './batches/batch-dialog'
import { ChatPanel } from './chat/chat-panel'
import { Confirmation } from './common/confirm'
import { Divider } from './common/divider'
import { useShortcut } from './common/hooks'
import { Notices, send } from './common/notices'
import { ActivityPanel } from './gate/activity-panel'
import { ApprovalsPanel } from './gate/approvals-panel'
import { HandPanel } from './hand/hand-panel'
import { HomeNotices } from './home-notices'
import { worded } from './i18n/index'
import { STAGE_WORDS } from './i18n/stage'
import { InspectPanel } from './inspect/inspect-panel'
import { LiveView } from './live/live-view'
import { MonitorsPanel } from './monitors/monitors-panel'
import { RecordingPanel } from './recording/recording-panel'
import { StageFrame } from './results/stage-frame'
import { History } from './runs/history'
import { RunView } from './runs/run-view'
import { SchedulesPanel } from './schedules/schedules-panel'
import { ScreenshotPreview } from './screenshots/preview'
import { SettingsDialog } from './settings/settings-dialog'
import { Sidebar } from './sidebar'
import { CopyLoginDialog } from './spaces/copy-login-dialog'
import { SetupDialog } from './spaces/setup-dialog'
import { SitesDialog } from './spaces/sites-dialog'
import { SpaceDialog } from './spaces/space-dialog'
import { activePaneAtom, desktopAtom, dialogAtom, placeAtom, store, templateDialogAtom } from './state'
import { TasksPanel } from './tasks/tasks-panel'
import { TemplateDialog } from './templates/template-dialog'
import { WorkspacePanel } from './workspace/workspace-panel'

/** In a small window the sidebar gives some of its width to the page. */
const SIDEBAR_WIDTH = 'clamp(184px, 16vw, 208px)'
const LEAST_LIVE_WIDTH = 400

const usualPanelWidth = (): number => Math.min(Math.max(Math.round(innerWidth / 4), 420), 640)

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener)
  return () => removeEventListener('resize', listener)
}

function Panel() {
  const { section, runId } = useAtomValue(placeAtom)
  if (runId) return <RunView key={runId} runId={runId} />
  if (section === 'recording') return <RecordingPanel />
  if (section === 'chat') return <ChatPanel />
  if (section === 'tasks') return <TasksPanel />
  if (section === 'workspace') return <WorkspacePanel />
  if (section === 'approvals') return <ApprovalsPanel />
  if (section === 'activity') return <ActivityPanel />
  if (section === 'inspect') return <InspectPanel />
  if (section === 'monitors') return <MonitorsPanel />
  if (section === 'schedules') return <SchedulesPanel />
  return section === 'hands' ? <HandPanel /> : <History />
}

function Main({ ref }: { ref: RefObject<HTMLElement | null> }) {
  const place = useAtomValue(placeAtom)
  // What had the focus often goes with its panel, and Tab would then pass the new one by.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) ref.current?.focus()
  }, [place, ref])
  return (
    <main ref={ref} tabIndex={-1} className="flex flex-col">
      <Panel />
      <HomeNotices />
    </main>
  )
}

function Dialogs() {
  const [dialog, setDialog] = useAtom(dialogAtom)
  useShortcut('settings', () => setDialog({ kind: 'settings' }))
  useShortcut('newSpace', () => setDialog({ kind: 'newSpace' }))
  useShortcut('screenshot', () => store.get(activePaneAtom)?.tab && setDialog({ kind: 'screenshots', takeOne: true }))
  const close = (): void => setDialog(undefined)
  if (!dialog) return null
  if (dialog.kind === 'settings')
    return <SettingsDialog key={dialog.section} opening={dialog.section} onClose={close} />
  if (dialog.kind === 'screenshots') return <ScreenshotPreview takeOne={dialog.takeOne} onClose={close} />
  if (dialog.kind === 'allowedSites') return <SitesDialog space={dialog.space} onClose={close} />
  if (dialog.kind === 'newSpace') return <SetupDialog key="new" onClose={close} />
  const { space } = dialog
  if (dialog.kind === 'setup') return <SetupDialog space={space} onClose={close} />
  if (dialog.kind === 'copyLogin') return <CopyLoginDialog space={space} onClose={close} />
  return <SpaceDialog key={dialog.kind} kind={dialog.kind} space={space} onClose={close} />
}

export function App() {
  const { t } = useTranslation()
  const [chosen, setWidth] = useState(() => store.get(desktopAtom).preferences.panelWidth)
  const usual = useSyncExternalStore(onResize, usualPanelWidth)
  const width = chosen ?? usual
  const [template, setTemplate] = useAtom(templateDialogAtom)
  const panel = useRef<HTMLElement>(null)
  useShortcut('runTask', () => setTemplate((open) => open ?? {}))
  return (
    <div className="flex h-screen">
      <div
        className="relative shrink-0"
        style={{ width: `calc(${SIDEBAR_WIDTH} + ${width}px)`, maxWidth: `calc(100vw - ${LEAST_LIVE_WIDTH}px)` }}
      >
        <div
          className="grid h-full"
          style={{ gridTemplate: `100% / ${SIDEBAR_WIDTH} minmax(0, 1fr)` }}
          inert={Boolean(template)}
        >
          <Sidebar onEnter={() => panel.current?.focus()} />
          <Main ref={panel} />
        </div>
        {template && <TemplateDialog request={template} onClose={() => setTemplate(undefined)} />}
      </div>
      <aside aria-label={worded(STAGE_WORDS.frame)} className="flex min-w-0 flex-1">
        <Divider
          label={t('live.resize')}
          value={width}
          range={{ ...PANEL_WIDTH, usual }}
          onChange={setWidth}
          onDone={(panelWidth) => void send('setPreferences', { panelWidth })}
        />
        <StageFrame>
          <LiveView />
        </StageFrame>
      </aside>
      <Dialogs />
      <BatchDialog />
      <Confirmation />
      <Notices />
    </div>
  )
}
