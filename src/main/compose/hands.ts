import { join } from 'node:path'
import type { Browsing } from '../hands/browser/browsing'
import { builtIns } from '../hands/built-ins'
import { handHandlers } from '../hands/handlers'
import { Hands } from '../hands/hands'
import { defineOwnHand } from '../hands/own-hand'
import { Rates } from '../hands/rates'
import { Registry } from '../hands/registry'
import { Runs } from '../runs/runs'
import { scriptHandlers } from '../runs/scripts/handlers'
import { openSandboxPages } from '../runs/scripts/sandbox-page.electron'
import { SandboxPool } from '../runs/scripts/sandbox-pool'
import { StepSecrets } from '../runs/steps/step-secrets'
import type { SecretParts } from './secrets'

/** Builds the runs, the script sandbox and the Hands. */
export function composeHands({ database, dispatcher, gate, home, secrets, workspace }: SecretParts) {
  const runs = new Runs(database, home, secrets.redactor)
  const stepSecrets = new StepSecrets({ secrets, gate })
  const sandboxes = new SandboxPool(openSandboxPages(join(import.meta.dirname, '../preload/sandbox.cjs')))
  const scripts = { dispatcher, sandboxes, workspace }
  const registry = new Registry({
    folder: join(home.root, 'hands'),
    builtIns,
    defineOwn: (source, parameters) => defineOwnHand(scripts, source, parameters),
  })
  let loading: Promise<Browsing> | undefined
  const browsing = (): Promise<Browsing> =>
    (loading ??= import('../hands/browser/browsing').then(
      ({ Browsing }) => new Browsing({ dispatcher, secrets: stepSecrets }),
    ))
  const hands = new Hands({
    registry,
    rates: new Rates(database),
    dispatcher,
    runs,
    gate,
    secrets,
    stepSecrets,
    browsing,
  })
  return {
    parts: { runs, hands, browsing },
    handlers: { ...scriptHandlers({ ...scripts, runs }), ...handHandlers({ hands, runs, gate }) },
    start() {},
    async shutDown() {
      registry.shutDown()
      runs.shutDown()
      await sandboxes.shutDown()
    },
  }
}

export type HandParts = SecretParts & ReturnType<typeof composeHands>['parts']
