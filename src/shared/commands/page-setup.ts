import { z } from 'zod'
import { extension, initScript } from '../react'
import { extensionText } from '../react-text'
import { args, defineCommand, filePath, NAVIGATION_TIMEOUT } from './define'

const MAX_SOURCE_CHARS = 8 * 2 ** 20
const SHOWN_CHARS = 100

export const pageSetupCommands = {
  addInitScript: defineCommand({
    group: 'Inspect',
    summary: "Runs a script before the page's own, in each document that the Space loads from now on.",
    args: args({ source: z.string().min(1).max(MAX_SOURCE_CHARS) }),
    positional: ['source'],
    result: initScript.pick({ id: true }),
    effects: ['runsCode'],
    verb: 'init-script add',
  }),
  listInitScripts: defineCommand({
    group: 'Inspect',
    summary: "Lists the Space's init scripts, in the order in which they run.",
    args: args({}),
    result: z.array(initScript),
    asText: (scripts) =>
      scripts.map(({ id, source }) => `${id} ${source.replaceAll(/\s+/g, ' ').slice(0, SHOWN_CHARS)}`).join('\n') ||
      'The Space has no init script.',
    effects: ['readsCode'],
    verb: 'init-script list',
  }),
  removeInitScript: defineCommand({
    group: 'Inspect',
    summary: 'Keeps an init script out of the documents that load from now on.',
    args: args({ id: z.int() }),
    positional: ['id'],
    result: z.void(),
    effects: ['runsCode'],
    verb: 'init-script remove',
  }),
  loadExtension: defineCommand({
    group: 'Inspect',
    summary: 'Loads a copy of an unpacked extension into the Space for good, once the person has approved it.',
    args: args({ folder: filePath }),
    positional: ['folder'],
    result: extension,
    asText: extensionText,
    effects: ['runsCode', 'credentials'],
    paths: { folder: 'read' },
    verb: 'extension load',
    timeout: NAVIGATION_TIMEOUT,
  }),
  listExtensions: defineCommand({
    group: 'Inspect',
    summary: "Lists the Space's extensions.",
    args: args({}),
    result: z.array(extension),
    asText: (extensions) => extensions.map(extensionText).join('\n') || 'The Space has no extension.',
    effects: ['reads'],
    verb: 'extension list',
  }),
  removeExtension: defineCommand({
    group: 'Inspect',
    summary: 'Takes an extension out of the Space.',
    args: args({ id: z.string().min(1).max(200).describe('Its id or its name.') }),
    positional: ['id'],
    result: z.void(),
    effects: ['runsCode'],
    verb: 'extension remove',
  }),
}
