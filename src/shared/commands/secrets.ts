import { z } from 'zod'
import { secretInfo, secretName } from '../secrets'
import { spaceName } from '../spaces'
import { args, defineCommand } from './define'

const MAX_SECRET_CHARS = 8192

const sites = z.union([z.string().transform((one) => [one]), z.array(z.string().max(10_000)).max(1000)], {
  error: 'expected a site or a list of sites',
})
const allowed = z.object({ sites: z.array(z.string()) })
const name = spaceName.optional().describe('The current Space unless given.')

export const secretCommands = {
  setSecret: defineCommand({
    group: 'Keep',
    summary: 'Saves a password, a key or the seed of one-time codes. `hand` reads it from standard input.',
    args: args({
      name: secretName,
      value: z.string().min(1, 'it is empty').max(MAX_SECRET_CHARS).optional().describe('Never on a command line.'),
      sites: sites.optional().describe('Where it may be typed. A secret that exists keeps its sites unless given.'),
      totp: z.boolean().optional().describe('It is a seed, and typing it types the current code.'),
      plain: z.boolean().default(false).describe('Without a keyring, keep it in a file that is not encrypted.'),
    }),
    positional: ['name'],
    result: secretInfo,
    effects: ['manages'],
    only: 'terminal',
    verb: 'secret set',
    helper: false,
  }),
  listSecrets: defineCommand({
    group: 'Keep',
    summary: 'Lists the names and sites of the secrets, which fillInput and typeText take as { secret: NAME }.',
    args: args({}),
    result: z.array(secretInfo),
    effects: ['secrets'],
    verb: 'secret list',
  }),
  removeSecret: defineCommand({
    group: 'Keep',
    summary: 'Deletes a secret.',
    args: args({ name: secretName }),
    positional: ['name'],
    result: z.void(),
    effects: ['manages'],
    only: 'terminal',
    verb: 'secret remove',
    helper: false,
  }),
  setAllowedSites: defineCommand({
    group: 'Spaces',
    summary: 'Confines a Space to these sites and their subdomains, in place of its last list. `*` lifts the list.',
    args: args({ sites, name }),
    positional: ['sites'],
    result: allowed,
    effects: ['manages'],
    only: 'terminal',
    verb: 'space allow',
    helper: false,
  }),
  getAllowedSites: defineCommand({
    group: 'Spaces',
    summary: 'Lists the sites that a Space is confined to, if any, and the hosts that it was last kept from.',
    args: args({ name }),
    positional: ['name'],
    result: allowed.extend({ blocked: z.array(z.string()) }),
    effects: ['reads'],
    space: 'name',
    verb: 'space sites',
  }),
}
