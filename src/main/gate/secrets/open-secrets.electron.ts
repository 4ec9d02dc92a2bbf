import { join } from 'node:path'
import type { Flags } from '../../../shared/protocol'
import { keyring } from '../../browser/login/open-login.electron'
import type { Home } from '../../storage/home'
import { SecretStore } from './secret-store'
import { Secrets } from './secrets'

export const openSecrets = (home: Home, { approve }: Flags): Secrets =>
  new Secrets(new SecretStore(join(home.root, 'secrets.json'), keyring, process.env), approve === 'all')
