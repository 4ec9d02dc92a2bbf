import { Batches } from '../batches/batches'
import { batchHandlers } from '../batches/handlers'
import { BatchStore } from '../batches/store'
import type { HandParts } from './hands'

/** Builds the batches. */
export function composeBatches(parts: HandParts) {
  const store = new BatchStore(parts.database)
  return { parts: { batchStore: store }, handlers: batchHandlers(new Batches({ ...parts, store }), store) }
}

export type BatchParts = ReturnType<typeof composeBatches>['parts']
