import { HandError } from '../../shared/errors'
import type { SavedTask, StoredTask } from '../../shared/saved-tasks'
import type { CallContext } from '../commands/call'
import type { Gate } from '../gate/gate'
import { isFreeTo } from '../gate/space-rights'
import type { TaskStore } from './store'

/** Changes saved tasks for a caller. The person is asked before one changes that is not that caller's. */
export class TaskKeeper {
  constructor(
    private readonly store: TaskStore,
    private readonly gate: Gate,
  ) {}

  /** A task holds what was typed in its maker's Spaces, so an agent reads only those of agents. */
  mayRead({ caller, confines }: CallContext, { owner }: Pick<StoredTask, 'owner'>): boolean {
    return !confines && (caller !== 'agent' || owner === 'agent' || this.gate.approvals.mode === 'all')
  }

  read(call: CallContext, id: string, version?: number): StoredTask {
    if (call.confines || !this.mayRead(call, this.store.get(id))) {
      throw new HandError('permission_denied', `This caller may not read the task ${id}.`, {
        remedy: 'listTemplates tells what it takes, and runTemplate runs it.',
      })
    }
    return this.store.get(id, version)
  }

  /** With `after`, it refuses unless that is still the latest version. */
  async save(call: CallContext, given: unknown, { note, after }: { note?: string; after?: number } = {}) {
    const { checkTask } = await import('../../shared/task-schema')
    const task = checkTask(given)
    const last = this.store.find(task.id)
    this.#checkLatest(task.id, after ?? last?.version ?? 0)
    if (last) await this.#admit(call, last, task)
    return this.store.save(task, call.caller, note)
  }

  async remove(call: CallContext, id: string): Promise<void> {
    await this.#admit(call, this.store.get(id))
    this.store.remove(id)
  }

  async #admit(call: CallContext, last: StoredTask, next?: SavedTask): Promise<void> {
    const { id } = last.task
    if (isFreeTo(call.caller, last.owner)) return
    const what = next ? 'task' : 'removal'
    await this.gate.approvals.ask(call, { kind: 'save', what, name: id, task: next ?? last.task, paths: [], risky: [] })
    this.#checkLatest(id, last.version)
  }

  #checkLatest(id: string, expected: number): void {
    if ((this.store.find(id)?.version ?? 0) === expected) return
    const cause = expected === 0 ? `There is a task named ${id} already.` : `The task ${id} has changed meanwhile.`
    throw new HandError('invalid_input', cause, { field: 'id', remedy: 'Read it again, or save under another id.' })
  }
}
