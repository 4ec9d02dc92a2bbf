import type { savedTaskCommands } from '../../shared/commands/saved-tasks'
import type { Handlers } from '../commands/call'
import type { TaskKeeper } from './keeper'
import type { TaskStore } from './store'

export interface TaskHandlerParts {
  taskStore: TaskStore
  taskKeeper: TaskKeeper
}

export const taskHandlers = ({
  taskStore,
  taskKeeper,
}: TaskHandlerParts): Handlers<keyof typeof savedTaskCommands> => ({
  listTasks: () => taskStore.list(),
  readTask: ({ id, version }) => taskStore.get(id, version),
  listTaskVersions: ({ id }) => taskStore.versions(id),
  saveTask: ({ task, ...options }, call) => taskKeeper.save(call, task, options),
  restoreTask: ({ id, version }, call) =>
    taskKeeper.save(call, taskStore.get(id, version).task, { note: `Restored version ${version}` }),
  removeTask: ({ id }, call) => taskKeeper.remove(call, id),
})
