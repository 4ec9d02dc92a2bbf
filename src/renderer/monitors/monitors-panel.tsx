import { useAtomValue } from 'jotai'
import { placeAtom } from '../state'
import { EDITOR, IMPORT } from './actions'
import { MonitorEditor } from './editor/monitor-editor'
import { ImportForm } from './import-form'
import { MonitorList } from './monitor-list'
import { MonitorView } from './monitor-view'
import { draftAtom, monitorsAtom } from './state'

export function MonitorsPanel() {
  const { id, part } = useAtomValue(placeAtom)
  const draft = useAtomValue(draftAtom)
  const monitors = useAtomValue(monitorsAtom)
  if (id === EDITOR && draft) return <MonitorEditor key={draft.opening} draft={draft} />
  if (id === IMPORT) return <ImportForm />
  if (!monitors) return null
  if (!id || id === EDITOR) return <MonitorList monitors={monitors} />
  return <MonitorView key={id} id={id} monitor={monitors.find((one) => one.id === id)} part={part} />
}
