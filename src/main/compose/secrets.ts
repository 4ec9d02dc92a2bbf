import { actingHandlers } from '../commands/handlers/act'
import { secretHandlers } from '../commands/handlers/secrets'
import { openSecrets } from '../gate/secrets/open-secrets.electron'
import { AllowedSites } from '../gate/sites/allowed-sites'
import type { CoreParts } from './core'

/** Builds the secrets, and the actions that may type them. */
export function composeSecrets({ home, flags, database, spaces }: CoreParts) {
  const secrets = openSecrets(home, flags)
  const sites = new AllowedSites(database)
  return {
    parts: { secrets, sites },
    handlers: {
      ...actingHandlers({ secrets }),
      ...secretHandlers({ secrets, sites, spaces }),
    },
  }
}

export type SecretParts = CoreParts & ReturnType<typeof composeSecrets>['parts']
