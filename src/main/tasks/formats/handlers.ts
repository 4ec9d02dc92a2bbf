import type { taskFormatCommands } from '../../../shared/commands/task-formats'
import type { Handlers } from '../../commands/call'
import type { TaskKeeper } from '../keeper'
import type { TaskStore } from '../store'

export const formatHandlers = (store: TaskStore, keeper: TaskKeeper): Handlers<keyof typeof taskFormatCommands> => ({
  exportTask: async (args, call) => (await import('./files')).exportTask(keeper, args, call),
  importTask: async (args, call) => (await import('./files')).importTask(store, keeper, args, call),
})
