import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function gateRequests({ gate, secrets, person, announce }: Scene) {
  const { approvals, control, grants, roles, activity } = gate
  grants.events.on('changed', () => announce('grants'))
  roles.events.on('changed', () => announce('grants'))
  activity.events.on('changed', () => announce('activity'))
  secrets.events.on('changed', () => announce('secrets'))
  return {
    approval: ({ id }) => approvals.list().find((other) => other.id === id),
    answerApproval: ({ id, answer }) => approvals.answer(id, answer),
    takeOver: ({ spaceId }) => control.takeOver(person.space(spaceId)),
    handBack: ({ spaceId }) => control.handBack(person.space(spaceId)),
    declineHandOff: ({ spaceId }) => control.decline(person.space(spaceId)),
    access: () => ({ grants: grants.list(), callers: roles.list() }),
    revokeGrant: ({ id }) => grants.revoke(id),
    setRole: ({ id, role }) => roles.set(id, role),
    activity: (query) => activity.list(query),
    clearActivity: () => activity.clear(),
    hasKeyring: () => secrets.hasKeyring,
  } satisfies Partial<RequestHandlers>
}
