import type { spaceCommands } from '../../../shared/commands/spaces'
import { HandError } from '../../../shared/errors'
import { importLoginInto } from '../../browser/login/import'
import type { Space } from '../../browser/space'
import { ownerOfNew, type Spaces } from '../../browser/spaces'
import type { Gate } from '../../gate/gate'
import { isPerson } from '../../gate/identity'
import { barrierTo } from '../../gate/space-rights'
import type { Call, Handlers } from '../call'

const brief = ({ id, name }: Space): { id: string; name: string } => ({ id, name })

/** An agent could otherwise put a Space of its own where the terminal will sign in. */
export function checkNewName(name: string, { caller }: Call): void {
  if (caller !== 'agent' || ownerOfNew(name, caller) === caller) return
  throw new HandError('permission_denied', `The name "${name}" is kept for the terminal's Space.`, {
    remedy: 'Choose another name.',
  })
}

export function spaceHandlers(spaces: Spaces, gate: Gate): Handlers<keyof typeof spaceCommands> {
  const named = (name: string | undefined, { cursor }: Call): Space => spaces.get(name ?? cursor.spaceName)

  const checkOwner = (space: Space, call: Call, deed: string): void => {
    if (space.owner !== 'person' || isPerson(call)) return
    throw new HandError('permission_denied', `Space "${space.name}" is a person's, so only they may ${deed} it.`)
  }

  return {
    async useOrCreateTaskSpace({ name, ephemeral, storageState }, call) {
      const known = spaces.find(name)
      if (known && ephemeral !== undefined && ephemeral !== known.ephemeral) {
        throw new HandError(
          'invalid_input',
          `Space "${known.name}" exists, and is ${known.ephemeral ? 'ephemeral' : 'a lasting one'}.`,
          {
            field: 'ephemeral',
            remedy: 'Choose another name.',
          },
        )
      }
      if (!known) gate.checkMayChange(call)
      const space = known ?? spaces.create(name, ownerOfNew(name, call.caller), { ephemeral })
      let skipped: string[] = []
      try {
        if (storageState !== undefined) ({ skipped } = await importLoginInto(space, storageState, call.deadline))
      } catch (error) {
        if (!known) await spaces.delete(space)
        throw error
      }
      call.subject = space.name
      return { ...brief(call.cursor.enter(space)), ...(skipped.length > 0 && { skipped }) }
    },

    listTaskSpaces: (_args, call) =>
      spaces
        .list()
        .filter(({ id }) => !barrierTo(call, id))
        .map((space) => space.info()),

    // A caller that has yet to use its Space has nothing to close.
    closeTaskSpace: ({ name }, { cursor }) =>
      (name === undefined ? spaces.find(cursor.spaceName) : spaces.get(name))?.close(),

    async completeTaskSpace({ name }, call) {
      const space = named(name, call)
      const isInUse = spaces.isInUse(space)
      if (isInUse && isPerson(call)) {
        throw new HandError('invalid_input', `A monitor, schedule or webhook uses Space "${space.name}".`, {
          remedy: 'Remove those first.',
        })
      }
      // A grant to work in a Space is none to destroy its login.
      const mayDelete = space.owner !== 'person' && !call.confines && gate.hasRight(call, space, 'full')
      const deleted = !isInUse && (mayDelete || isPerson(call))
      await (deleted ? spaces.delete(space) : space.close())
      return { deleted }
    },

    async renameTaskSpace({ from, name }, call) {
      const space = spaces.get(from)
      checkOwner(space, call, 'rename')
      checkNewName(name, call)
      await gate.admitSpace(call, space, 'full')
      spaces.rename(space, name)
      return brief(space)
    },

    async clearTaskSpace({ name }, call) {
      const space = named(name, call)
      checkOwner(space, call, 'clear')
      await space.clear()
    },
  }
}
