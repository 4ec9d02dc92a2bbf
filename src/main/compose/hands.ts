import { join } from 'node:path'
import { templateHandlers } from '../hands/browser/handlers'
import { Runs } from '../runs/runs'
import { scriptHandlers } from '../runs/scripts/handlers'
import { openSandboxPages } from '../runs/scripts/sandbox-page.electron'
import { SandboxPool } from '../runs/scripts/sandbox-pool'
import type { SecretParts } from './secrets'

/** Builds the runs, the script sandbox and the Hands. */
export function composeHands({ database, dispatcher, gate, home, workspace }: SecretParts) {
  const runs = new Runs(database, home)
  const sandboxes = new SandboxPool(openSandboxPages(join(import.meta.dirname, '../preload/sandbox.cjs')))
  return {
    parts: { runs },
    handlers: {
      ...scriptHandlers({ dispatcher, runs, sandboxes, workspace }),
      ...templateHandlers({ dispatcher, runs, gate }),
    },
    start() {},
    async shutDown() {
      runs.shutDown()
      await sandboxes.shutDown()
    },
  }
}

export type HandParts = SecretParts & ReturnType<typeof composeHands>['parts']
