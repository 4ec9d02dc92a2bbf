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
  listTasks: (_args, call) => taskStore.list().filter((task) => taskKeeper.mayRead(call, task)),
  readTask: ({ id, version }, call) => taskKeeper.read(call, id, version),
  listTaskVersions: ({ id }, call) => taskStore.versions(taskKeeper.read(call, id).task.id),
  saveTask: ({ task, ...options }, call) => taskKeeper.save(call, task, options),
  restoreTask: ({ id, version }, call) =>
    taskKeeper.save(call, taskKeeper.read(call, id, version).task, { note: `Restored version ${version}` }),
  removeTask: ({ id }, call) => taskKeeper.remove(call, id),
})
