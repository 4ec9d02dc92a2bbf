import { atom } from 'jotai'
import type { Cells } from '../../shared/batches'
import { isRecord, isText } from '../../shared/dotted-paths'
import type { Parameter } from '../../shared/template-parameters'
import { store } from '../state'

/** What a new batch takes from its task's form. */
export interface BatchTerms {
  task: string
  parameters: readonly Parameter[]
  input: Cells
  spaceId: string
}

export const batchDialogAtom = atom<{ id?: string; terms?: BatchTerms }>()

/** The batch that a run with this input worked on. */
export const batchIdOf = (input: unknown): string | undefined =>
  isRecord(input) && isText(input.batchId) ? input.batchId : undefined

export const openBatch = (id: string): void => store.set(batchDialogAtom, (open) => ({ ...open, id }))
