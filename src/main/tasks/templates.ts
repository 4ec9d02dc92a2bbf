import { hash } from 'node:crypto'
import { formOf, type SavedTask } from '../../shared/saved-tasks'
import { commandsIn } from '../../shared/task-steps'
import { inputSchema } from '../../shared/template-parameters'
import type { Procedure, TemplateSource } from '../hands/definition'
import type { TaskStore } from './store'

function procedureOf(task: SavedTask): Procedure {
  const parameters = formOf(task)
  // Its title and its labels change nothing that it does.
  const deeds = { parameters: task.parameters.map(({ label: _label, ...rest }) => rest), steps: task.steps }
  const source = JSON.stringify(deeds, null, 1)
  return {
    parameters,
    input: inputSchema(parameters),
    saved: { steps: commandsIn(task.steps), source, version: hash('sha256', source) },
    run: async (input, job) => (await import('./play')).playInOwnTabs(task, input, job),
  }
}

/** The saved tasks, as templates of the `browser` Hand. */
export const savedTemplates = (store: TaskStore): TemplateSource => ({
  list: () =>
    store.list().map((task) => ({ id: task.id, summary: task.description || task.title, parameters: formOf(task) })),
  find(id) {
    const stored = store.find(id)
    return stored && procedureOf(stored.task)
  },
})
