import type { CoreParts } from './core'

/** Builds the secrets and the lists of allowed sites. */
export function composeSecrets(_parts: CoreParts) {
  return { parts: {}, handlers: {} }
}

export type SecretParts = CoreParts & ReturnType<typeof composeSecrets>['parts']
