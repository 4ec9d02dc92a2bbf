import { actHandlers } from '../commands/handlers/act'
import { secretHandlers } from '../commands/handlers/secrets'
import type { CoreParts } from './core'

/** Serves the secrets, the allowed sites, and the actions that both bear on. */
export function composeSecrets(parts: CoreParts) {
  return { parts: {}, handlers: { ...actHandlers(parts), ...secretHandlers(parts) } }
}

export type SecretParts = CoreParts & ReturnType<typeof composeSecrets>['parts']
