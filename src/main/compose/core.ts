import { join } from 'node:path'
import type { Flags } from '../../shared/protocol'
import { KEYS } from '../../upkeep/layout'
import { unawaited } from '../browser/cdp'
import { embeddedBackends } from '../browser/embedded/backend'
import { openLogins, systemKeyring } from '../browser/login/open-login.electron'
import { remoteBackends } from '../browser/remote/backends'
import { Spaces } from '../browser/spaces'
import { Dispatcher } from '../commands/dispatcher'
import { actHandlers } from '../commands/handlers/act'
import { agentHandlers } from '../commands/handlers/agents'
import { fileHandlers } from '../commands/handlers/files'
import { browserHandlers } from '../commands/handlers/index'
import { loginHandlers } from '../commands/handlers/logins'
import { outputHandlers } from '../commands/handlers/output'
import { secretHandlers } from '../commands/handlers/secrets'
import { Gate } from '../gate/gate'
import { openSecrets } from '../gate/secrets/open-secrets.electron'
import { AllowedSites } from '../gate/sites/allowed-sites'
import { networkHandlers } from '../inspect/handlers'
import { Inspector } from '../inspect/inspector'
import type { Database } from '../storage/database'
import { Disk } from '../storage/disk'
import type { Home } from '../storage/home'
import { SpaceStore } from '../storage/space-store'
import { Vault } from '../storage/vault'
import { keepHandlers, withWorkspace } from '../workspace/handlers'
import { Workspace } from '../workspace/workspace'

/** Builds the Spaces, the gate and the dispatcher. */
export function composeCore(home: Home, database: Database, flags: Flags) {
  const vault = new Vault(join(home.root, KEYS), systemKeyring, home.notices)
  const disk = new Disk(home.root)
  const store = new SpaceStore(database, vault)
  const spaceIds = store.all().map(({ id }) => id)
  const sites = new AllowedSites(database)
  const secrets = openSecrets(home, vault, flags)
  const embedded = embeddedBackends(home, spaceIds, sites)
  const remote = remoteBackends(home, spaceIds, sites, secrets.redactor)
  const spaces = new Spaces(store, {
    openBackend: (space) => (space.browser === 'embedded' ? embedded : remote)(space),
    openLogin: openLogins(home, vault, disk),
    requireRoom: () => disk.requireRoom(),
  })
  spaces.events.on('page', ({ space }, { host }) => space.ephemeral || disk.watchUntil(host.events.next('closed')))
  disk.events.on('full', () => spaces.interruptAll())
  disk.events.on('room', () => unawaited(spaces.saveAll()))
  const gate = new Gate({ home, database, flags, spaces, redactor: secrets.redactor })
  const workspace = new Workspace(home)
  const dispatcher = new Dispatcher(gate, secrets.redactor)
  const inspector = new Inspector(spaces)
  const parts = { home, database, flags, spaces, gate, workspace, dispatcher, secrets, sites, vault, disk, inspector }
  return {
    parts,
    handlers: {
      ...withWorkspace(workspace, { ...browserHandlers({ spaces, gate, sites, home, secrets }), ...outputHandlers }),
      ...actHandlers(parts),
      ...secretHandlers(parts),
      ...agentHandlers(dispatcher),
      ...loginHandlers({ spaces, sites }),
      ...networkHandlers(inspector, secrets.redactor),
      ...fileHandlers,
      ...keepHandlers(workspace, gate),
    },
    shutDown: () => spaces.shutDown().finally(() => gate.activity.flush()),
  }
}

export type CoreParts = ReturnType<typeof composeCore>['parts']
