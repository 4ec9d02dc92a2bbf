import { HandError, toErrorData } from '../../../shared/errors'

/** An error laid at a field of the template's input, so that the window can lead there. */
export const laidAt = (field: string, error: unknown): HandError => HandError.from({ ...toErrorData(error), field })

export async function atField<Result>(field: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    throw laidAt(field, error)
  }
}
