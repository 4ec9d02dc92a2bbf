import { app } from 'electron'
import type { RequestHandlers } from '../../shared/ipc'
import type { Destination, Topic } from '../../shared/ipc/places'
import { type DesktopState, inBrief } from '../../shared/ipc/state'
import { paced } from '../../shared/paced'
import { preferences } from '../../shared/settings'
import { openIpcGateway, senderTo } from '../gateways/ipc.electron'
import { filmings } from '../hands/clip/filming'
import { stage } from '../hands/stage'
import { Choosers } from './choosers'
import type { Front } from './front'
import { Downloads } from './live/downloads'
import { LiveView } from './live/live-view'
import { giveWayToWindow } from './live/right-of-way'
import { installMenus } from './menus'
import type { DesktopParts } from './parts'
import { batchRequests } from './requests/batches'
import { boardRequests } from './requests/boards'
import { followChat } from './requests/chat'
import { editorRequests } from './requests/editor'
import { gateRequests } from './requests/gate'
import { handRequests } from './requests/hands'
import { inspectRequests } from './requests/inspect'
import { liveRequests } from './requests/live'
import { monitorRequests } from './requests/monitors'
import { quizRequests } from './requests/quiz'
import { recordingRequests } from './requests/recording'
import { runRequests } from './requests/runs'
import type { Scene } from './requests/scene'
import { scheduleRequests } from './requests/schedules'
import { spaceRequests } from './requests/spaces'
import { stageRequests } from './requests/stage'
import { upkeepRequests } from './requests/upkeep'
import { workspaceRequests } from './requests/workspace'
import { Screenshots } from './screenshots'
import { loginItem } from './tray/login-item'
import { appFile, createWindow } from './window'

/** However busy the callers are, the window hears of them at most this often. */
const ANNOUNCE_MS = 25
const TOPICS_MS = 100
/** Spaces out of view show only in lists, which nobody reads faster than this. */
const OUT_OF_VIEW_MS = 500

export interface Workbench {
  raise(): void
  lead(destination: Destination): void
  minimize(): void
  /** Out of sight its Spaces may sleep, like any others. */
  putAway(): void
  close(): void
}

/** Opens the window, and wires it to the rest of the app. */
export function openWorkbench(parts: DesktopParts, front: Front, onClose: () => void): Workbench {
  const { settings, person } = front
  const { approvals, control } = parts.gate
  const window = createWindow(settings.values)
  const send = senderTo(window.webContents)

  let announcer: NodeJS.Timeout | undefined
  function changed(): void {
    announcer ??= setTimeout(() => {
      announcer = undefined
      send('state', state())
    }, ANNOUNCE_MS)
  }

  const topics = new Set<Topic>()
  function announce(topic: Topic): void {
    if (topics.size === 0) {
      setTimeout(() => {
        send('changed', [...topics])
        topics.clear()
      }, TOPICS_MS)
    }
    topics.add(topic)
  }

  const scene: Scene = {
    ...parts,
    person,
    announce,
    live: new LiveView(window, parts.spaces, (space) => control.claim(space)),
    downloads: new Downloads(changed),
    screenshots: new Screenshots(parts.home, changed),
    choosers: new Choosers(window),
    language: () => front.language(),
  }
  const { live, downloads, screenshots, choosers } = scene

  const state = (): DesktopState => ({
    ...live.state(),
    stage: stage.current,
    filmings: filmings.list(),
    approvals: approvals.list().map(inBrief),
    takeovers: control.list(),
    allPaused: parts.scheduler.paused,
    downloads: downloads.state(),
    screenshots: screenshots.list,
    preferences: preferences.parse(settings.values),
    language: scene.language(),
    version: app.getVersion(),
  })

  const atLogin = loginItem(parts.home)

  // The window's page takes it, since that may still be loading.
  let destination: Destination | undefined

  const browsing = liveRequests(scene)
  const recorder = recordingRequests(scene, window, browsing)
  const handlers: RequestHandlers = {
    ...browsing,
    ...recorder.handlers,
    ...spaceRequests(scene),
    ...runRequests(scene),
    ...workspaceRequests(scene),
    ...editorRequests(scene),
    ...batchRequests(scene),
    ...boardRequests(scene),
    ...gateRequests(scene),
    ...handRequests(scene),
    ...stageRequests(scene, window),
    ...quizRequests(scene),
    ...inspectRequests(scene),
    ...scheduleRequests(scene),
    ...monitorRequests(scene),
    ...upkeepRequests(scene),
    state,
    takeDestination() {
      const taken = destination
      destination = undefined
      return taken
    },
    command: ({ name, input, spaceId }) => person.dispatch(name, input, spaceId ? person.space(spaceId) : undefined),
    setPreferences: (changes) => settings.update(changes),
    startsAtLogin: () => atLogin.isOn(),
    setStartAtLogin: ({ isOn }) => atLogin.set(isOn),
    choosePath: ({ kind }) =>
      choosers.open({ properties: kind === 'file' ? ['openFile'] : ['openDirectory', 'createDirectory'] }),
  }
  openIpcGateway(window.webContents, handlers)
  const wordMenuBar = installMenus(window, scene, handlers, send)

  settings.events.on('changed', ({ language }) => {
    if (language) wordMenuBar()
    changed()
  })
  live.events.on('changed', changed)
  live.events.on('stirred', paced(OUT_OF_VIEW_MS, changed))
  stage.events.on('changed', changed)
  filmings.events.on('changed', changed)
  approvals.events.on('changed', changed)
  control.events.on('changed', changed)
  parts.scheduler.events.on('changed', (id) => id ?? changed())
  // The task bar asks for attention, which leaves the focus where it is.
  const beckon = (): void => void (window.isFocused() || window.flashFrame(true))
  approvals.events.on('asked', beckon)
  control.events.on('handOff', beckon)
  window.on('focus', () => window.flashFrame(false))
  live.events.on('met', ({ host }, tab) => {
    // What a caller downloads is its own business.
    host.events.on('download', (download) => void (tab.holder || downloads.add(download)))
  })
  parts.runs.events.on('changed', (run) => {
    live.keepUpWith(run)
    send('run', run)
  })
  followChat(scene, (view) => send('conversation', view))
  parts.workspace.events.on('changed', () => send('workspace', undefined))
  giveWayToWindow(parts.spaces, live)
  live.restore(settings.values.panes)

  let isPutAway = false
  function putAway(): void {
    if (isPutAway) return
    isPutAway = true
    const place = { ...window.getNormalBounds(), maximized: window.isMaximized() }
    const panes = live.saved()
    live.closeAll()
    window.hide()
    settings.update({ panes, window: place })
  }

  // The pages in it must outlive it, until their logins are saved.
  window.on('close', (event) => {
    event.preventDefault()
    onClose()
  })
  void window.loadFile(appFile('out/renderer/index.html'))

  return {
    raise() {
      if (isPutAway) live.restore(settings.values.panes)
      isPutAway = false
      if (window.isMinimized()) window.restore()
      window.show()
    },
    minimize() {
      if (!window.isVisible()) window.showInactive()
      window.minimize()
    },
    putAway,
    lead(to) {
      destination = to
      send('destination', undefined)
    },
    close() {
      try {
        recorder.keepUnfinished()
        putAway()
      } finally {
        window.destroy()
      }
    },
  }
}
