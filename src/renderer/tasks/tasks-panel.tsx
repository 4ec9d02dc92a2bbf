import { useAtomValue } from 'jotai'
import { useTranslation } from 'react-i18next'
import { PanelHeader } from '../common/panel'
import { placeAtom } from '../state'
import { TaskEditor } from './editor/task-editor'
import { runTaskForm } from './state'
import { TaskList } from './task-list'

export function TasksPanel() {
  const { t } = useTranslation()
  const { id, part } = useAtomValue(placeAtom)
  if (id) return <TaskEditor key={id} id={id} opening={part} />
  return (
    <>
      <PanelHeader title={t('editor.title')} />
      <TaskList onRun={runTaskForm} />
    </>
  )
}
