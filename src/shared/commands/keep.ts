import { z } from 'zod'
import { MAX_HELPERS_BYTES, MAX_NOTE_CHARS } from '../workspace'
import { address, args, defineCommand, filePath } from './define'

const keep = { group: 'Keep', effects: [] } as const
const changing = { group: 'Keep', effects: ['manages'] } as const
const host = address.optional().describe("A host or an address. The current tab's unless given.")
const proposed = z.object({ awaitingApproval: z.array(z.string()) })

export const keepCommands = {
  readLearnings: defineCommand({
    ...keep,
    summary: "Gives a site's notes as Markdown, or an empty text if it has none.",
    args: args({ host }),
    positional: ['host'],
    result: z.string(),
    verb: 'learnings read',
  }),
  addLearning: defineCommand({
    ...changing,
    summary: "Adds a note to a site's notes, which every caller can read.",
    args: args({ text: z.string().trim().min(1).max(MAX_NOTE_CHARS), host }),
    positional: ['text'],
    result: z.object({ host: z.string(), added: z.boolean() }),
    verb: 'learnings add',
  }),
  listLearnings: defineCommand({
    ...keep,
    summary: 'Lists the sites that have notes.',
    args: args({}),
    result: z.array(z.string()),
    verb: 'learnings list',
  }),
  exportLearnings: defineCommand({
    ...keep,
    summary: "Saves a site's notes as a Markdown file.",
    args: args({ path: filePath, host }),
    positional: ['path', 'host'],
    result: z.object({ host: z.string(), path: z.string() }),
    paths: { path: 'write' },
    verb: 'learnings export',
  }),
  importLearnings: defineCommand({
    ...changing,
    summary: "Adds what is new in a Markdown file to a site's notes.",
    args: args({ path: filePath, host: host.describe('The site that an exported file names, unless given.') }),
    positional: ['path', 'host'],
    result: z.object({ host: z.string(), added: z.boolean() }),
    paths: { path: 'read' },
    // An imported note keeps the author that it names.
    only: 'terminal',
    verb: 'learnings import',
  }),
  readHelpers: defineCommand({
    ...keep,
    summary: "Gives the workspace's helpers.js, with the caller's own changes.",
    args: args({}),
    result: z.string(),
    verb: 'helpers read',
  }),
  saveHelpers: defineCommand({
    ...changing,
    summary:
      'Adds or replaces workspace helpers by name: for this caller from its next run, and for others once a person approves.',
    args: args({
      source: z.string().max(MAX_HELPERS_BYTES).describe('Functions and constants, each under a comment for help().'),
    }),
    positional: ['source'],
    result: proposed,
    verb: 'helpers save',
  }),
  removeHelper: defineCommand({
    ...changing,
    summary: 'Removes a workspace helper: for this caller from its next run, and for others once a person approves.',
    args: args({ name: z.string() }),
    positional: ['name'],
    result: proposed,
    verb: 'helpers remove',
  }),
  withdrawHelpers: defineCommand({
    ...changing,
    summary: "Drops this caller's changes to the workspace helpers that still await approval.",
    args: args({}),
    result: z.object({ withdrawn: z.array(z.string()) }),
    verb: 'helpers withdraw',
  }),
}
