import type { keepCommands } from '../../shared/commands/keep'
import type { Arrival } from '../../shared/commands/tabs'
import { HandError } from '../../shared/errors'
import { HELPERS_FILE } from '../../shared/workspace'
import type { Call, Handlers } from '../commands/call'
import type { Gate } from '../gate/gate'
import type { HelpersFile } from './helpers-file'
import { siteAt, siteNamed } from './sites'
import type { Workspace } from './workspace'

type Navigation = 'gotoAndWait' | 'openOrReuseTab' | 'newTab' | 'goBack' | 'goForward' | 'reload'

const HAS_NOTES = 'This site has notes. readLearnings() gives them.'

async function siteOf(gate: Gate, host: string | undefined, call: Call): Promise<string> {
  if (host === undefined) {
    gate.require(call, 'web.access')
    await gate.admitSpace(call, call.cursor.space, 'use')
  }
  const site = host === undefined ? siteAt(call.cursor.tab.url) : siteNamed(host)
  if (site) return site
  throw new HandError('invalid_input', 'The current tab is at no site.', { remedy: 'Open the site, or give its host.' })
}

export const keepHandlers = ({ helpers, learnings }: Workspace, gate: Gate): Handlers<keyof typeof keepCommands> => ({
  readLearnings: async ({ host }, call) => learnings.read(await siteOf(gate, host, call)),
  listLearnings: () => learnings.sites(),

  async addLearning({ text, host }, call) {
    const site = await siteOf(gate, host, call)
    return { host: site, added: await learnings.add(site, text, call.caller) }
  },

  async exportLearnings({ path, host }, call) {
    const site = await siteOf(gate, host, call)
    await learnings.export(site, path)
    return { host: site, path }
  },

  importLearnings: ({ path, host }) => learnings.import(path, host && siteNamed(host)),

  readHelpers: (_args, call) => helpers.sourceFor(call),
  saveHelpers: async ({ source }, call) => ({ awaitingApproval: await helpers.save(call, source) }),
  removeHelper: async ({ name }, call) => ({ awaitingApproval: await helpers.remove(call, name) }),
  withdrawHelpers: async (_args, call) => ({ withdrawn: await helpers.withdraw(call) }),
})

function listHelpers({ helpers, clashes, fault }: HelpersFile): string {
  const summaryOf = (comment: string): string => (comment ? `\n      ${comment.split('\n', 1)[0]}` : '')
  const lines = [
    ...helpers.map(({ usage, comment }) => usage + summaryOf(comment)),
    ...clashes.map(({ message }) => message),
    ...(fault ? [`They are broken: ${fault.message}`] : []),
  ]
  return lines.length > 0 ? `\n\nWorkspace (${HELPERS_FILE})\n  ${lines.join('\n  ')}` : ''
}

/** Makes help() know the workspace's helpers, and each navigation say when its site has notes. */
export function withWorkspace<Given extends Handlers<Navigation | 'help'>>(
  { helpers, learnings }: Workspace,
  given: Given,
): Given {
  const noting =
    <Args>(navigate: (args: Args, call: Call) => Arrival | Promise<Arrival>) =>
    async (args: Args, call: Call): Promise<Arrival> => {
      const arrival = await navigate(args, call)
      const site = siteAt(arrival.url)
      return site && learnings.has(site) ? { ...arrival, learnings: HAS_NOTES } : arrival
    }
  const extended: Handlers<Navigation | 'help'> = {
    gotoAndWait: noting(given.gotoAndWait),
    openOrReuseTab: noting(given.openOrReuseTab),
    newTab: noting(given.newTab),
    goBack: noting(given.goBack),
    goForward: noting(given.goForward),
    reload: noting(given.reload),

    async help(args, call) {
      const file = await helpers.seenBy(call)
      if (args.name === undefined) return (await given.help(args, call)) + listHelpers(file)
      if (file.fault && file.names.includes(args.name)) throw new HandError('script_error', file.fault.message)
      const own = file.helpers.find(({ name }) => name === args.name)
      return own ? `${own.usage}\n\n${own.comment}`.trim() : given.help(args, call)
    },
  }
  return { ...given, ...extended }
}
