import { useAtomValue } from 'jotai'
import { useTranslation } from 'react-i18next'
import { BROWSER_HAND } from '../../shared/hands'
import { formOf, type ListedTask, type SavedTask } from '../../shared/saved-tasks'
import { inputSchema } from '../../shared/template-parameters'
import type { Fillable } from '../templates/draft'
import { TaskForm, type TaskFormProps } from '../templates/task-form'
import { editingsAtom, isUnsaved } from './state'

export function fieldsOf(task: Pick<SavedTask, 'parameters'>): Fillable {
  const parameters = formOf(task)
  return { parameters, input: inputSchema(parameters) }
}

/** A field that the person has emptied must not fall back on its default unseen, such as the order that was recorded. */
function filledFieldsOf(task: ListedTask): Fillable {
  const parameters = formOf(task).map((parameter) => ({ ...parameter, required: parameter.default !== '' }))
  const asked = parameters.map((parameter) => (parameter.required ? { ...parameter, default: undefined } : parameter))
  return { parameters, input: inputSchema(asked) }
}

type SavedFormProps = { task: ListedTask } & Pick<TaskFormProps, 'triggers' | 'opening' | 'onClose'>

/** The form of a saved task, made from its parameters. */
export function SavedForm({ task, ...form }: SavedFormProps) {
  const { t } = useTranslation()
  const editing = useAtomValue(editingsAtom).get(task.id)
  const summary = task.description || (task.parameters.length > 0 ? undefined : t('editor.noInput'))
  return (
    <>
      {editing && isUnsaved(editing) && <p className="bg-notice px-4 py-2 text-warn">{t('editor.runsSaved')}</p>}
      <TaskForm
        key={`${task.id} ${task.version}`}
        task={{ hand: BROWSER_HAND, template: task.id }}
        fields={filledFieldsOf(task)}
        summary={summary}
        {...form}
      />
    </>
  )
}
