import type { RequestHandlers } from '../../../shared/ipc'
import type { Scene } from './scene'

export function batchRequests({ batchStore, person, choosers, announce }: Scene) {
  batchStore.events.on('changed', () => announce('batches'))
  return {
    async exportBatch({ id }) {
      const { task } = await person.call('showBatch', { id, limit: 1 })
      const path = await choosers.save(`${task} ${id}.xlsx`)
      return path === undefined ? undefined : person.call('exportBatch', { id, path })
    },
  } satisfies Partial<RequestHandlers>
}
