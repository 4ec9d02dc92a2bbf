import type { savedTaskCommands } from '../../shared/commands/saved-tasks'
import type { Handlers } from '../commands/call'
import { keepingHandlers, type KeepingParts } from './keeping/handlers'
import type { RehearsalParts } from './rehearsal'
import type { TaskStore } from './store'

export interface TaskHandlerParts extends KeepingParts, RehearsalParts {
  taskStore: TaskStore
}

export const taskHandlers = ({
  taskStore,
  taskKeeper,
  ...parts
}: TaskHandlerParts): Handlers<keyof typeof savedTaskCommands> => ({
  ...keepingHandlers({ ...parts, taskKeeper }),
  playTaskSteps: async (args, call) => (await import('./rehearsal')).rehearse(parts, args, call),
  listTasks: () => taskStore.list(),
  readTask: ({ id, version }) => taskStore.get(id, version),
  listTaskVersions: ({ id }) => taskStore.versions(id),
  saveTask: ({ task, ...options }, call) => taskKeeper.save(call, task, options),
  restoreTask: ({ id, version }, call) =>
    taskKeeper.save(call, taskStore.get(id, version).task, { note: `Restored version ${version}` }),
  removeTask: ({ id }, call) => taskKeeper.remove(call, id),
})
