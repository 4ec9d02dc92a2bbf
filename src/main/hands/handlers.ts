import type { handCommands } from '../../shared/commands/hands'
import type { templateCommands } from '../../shared/commands/templates'
import type { Task } from '../../shared/hands'
import { inputNames } from '../../shared/template-parameters'
import { templates } from '../../shared/templates'
import type { Call, Handlers } from '../commands/call'
import type { Hands } from './hands'

export function handHandlers(hands: Hands): Handlers<keyof typeof templateCommands | keyof typeof handCommands> {
  const start = (task: Task, { deadline, ...caller }: Call): Promise<unknown> => {
    deadline.waitingFor('the run to end')
    return hands.run(task, { ...caller, signal: deadline.signal }, { trigger: 'manual' })
  }
  return {
    listTemplates: () =>
      templates.map(({ id, summary, parameters }) => ({ id, summary: summary.en, input: inputNames(parameters) })),
    runTemplate: ({ id, input }, call) => start({ template: id, input }, call),
    execHand: ({ name, input }, call) => start({ hand: name, input }, call),
  }
}
