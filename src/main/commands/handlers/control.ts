import type { controlCommands } from '../../../shared/commands/control'
import type { Gate } from '../../gate/gate'
import type { Handlers } from '../call'

export const controlHandlers = ({ control }: Gate): Handlers<keyof typeof controlCommands> => ({
  handOffTaskSpace({ message }, call) {
    call.deadline.waitingFor('the person to hand back')
    return control.handOff(call, call.cursor.space, message)
  },

  async waitForControl(_args, call) {
    const space = call.cursor.existingSpace
    call.deadline.waitingFor('the person to hand back')
    if (space) await control.waitForControl(call, space)
  },
})
