/** Why a channel didn't take an alert. Its message holds no credential. */
export class DeliveryFailure extends Error {
  constructor(
    message: string,
    readonly facts: {
      /** The service answered and turned this alert down, so it may yet take another. */
      isRefusal?: boolean
      /** Some recipients got it, so another try would repeat it. */
      isFinal?: boolean
      /** How long it wants to be left alone. */
      waitMs?: number
    } = {},
  ) {
    super(message)
  }
}
