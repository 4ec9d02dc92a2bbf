import type { Results } from '../results.ts'
import { TOOLS } from '../tools/index.ts'
import type { Tool } from '../tools/tool.ts'
import { figureText, section } from './markdown.ts'

const AGENT_TOOLS = TOOLS.filter(({ kind }) => kind === 'agent')
const PEERS = TOOLS.filter(({ kind }) => kind !== 'ours')

/** Our figure must be `times` better than that of the best of the rivals. */
interface Race {
  column: string
  times?: number
  title?: string
  ours?: string
  rivals?: Tool[]
}

const RACES: Race[] = [
  { column: 'Start', title: 'Start, against the best' },
  { column: 'Start', times: 1, rivals: TOOLS.filter(({ id }) => id === 'playwright-mcp') },
  { column: 'Open', times: 2 },
  { column: 'Click', times: 4 },
  { column: 'Fill', times: 3 },
  { column: 'Form', times: 2 },
  { column: 'Batched form' },
  { column: 'Articles', times: 3 },
  { column: 'Tokens', times: 2 },
  { column: 'Gitea' },
  { column: 'Gitea tokens' },
  { column: 'Table', times: 8 },
  { column: 'Picture', times: 1.5 },
  { column: 'Picture at rest' },
  { column: 'Form', title: 'Form, as one script', ours: 'script', times: 1, rivals: PEERS },
  { column: 'Form', title: 'Form, through the library', ours: 'library', times: 1, rivals: PEERS },
  { column: 'Checks', title: '200 monitor checks, through the library', ours: 'library', times: 2, rivals: PEERS },
  { column: 'Collect', title: 'Collecting 200 pages, through the library', ours: 'library', times: 2, rivals: PEERS },
]

const verdict = (isMet: boolean): string => (isMet ? 'met' : '**missed**')

function raceRow(
  results: Results,
  { column, times, title = column, ours = 'mcp', rivals = AGENT_TOOLS }: Race,
): string[][] {
  const [best] = rivals
    .map((tool) => ({ tool, figure: results.figure(tool.id, column) ?? Infinity }))
    .sort((a, b) => a.figure - b.figure)
  if (!best || best.figure === Infinity) return []
  const our = results.figure(ours, column)
  if (our === undefined && !results.hasFailed(ours, column)) return []
  const ratio = our === undefined ? 0 : best.figure / our
  // Rounded down, so that a miss never reads as the goal.
  const ratioText = `${(Math.floor(ratio * 100) / 100).toFixed(2)}×`
  const outcome = times ? [`${times}×`, verdict(ratio >= times)] : ['', '']
  return [[title, best.tool.title, figureText(best.figure), figureText(our) || 'failed', ratioText, ...outcome]]
}

function limitRow(title: string, figure: number | undefined, limit: number | undefined): string[][] {
  return figure === undefined || limit === undefined
    ? []
    : [[title, figureText(figure), figureText(limit), verdict(figure <= limit)]]
}

function cliCallRow(results: Results): string[][] {
  const [call, node, command] = ['CLI call', 'Node', 'Command'].map((column) => results.figure('script', column))
  if (call === undefined || node === undefined || command === undefined) return []
  const parts = `${figureText(call)} less ${figureText(node)} for \`node -e 0\` and ${figureText(command)} for the command`
  return limitRow(`One CLI call, ms: ${parts}`, call - node - command, 15)
}

export function goalSections(results: Results): string[] {
  const whole = figureText(results.figure('script', 'App memory'))
  const limits = [
    ...limitRow('MCP tool list, tokens', results.figure('mcp', 'Tool list'), 1800),
    ...cliCallRow(results),
    ...limitRow('Idle with 200 monitors, % of a core', results.figure('library', 'Idle'), 1),
    ...limitRow(
      "Requests for each 200 checks, against Playwright's",
      results.figure('library', 'Check requests'),
      results.figure('playwright', 'Check requests'),
    ),
    ...limitRow(
      "Requests for collecting 200 pages, against Playwright's",
      results.figure('library', 'Collect requests'),
      results.figure('playwright', 'Collect requests'),
    ),
    ...limitRow(`Each more Space, MB (the app with one has ${whole})`, results.figure('script', 'Space memory'), 20),
  ]
  const races = RACES.flatMap((race) => raceRow(results, race))
  return [
    ...section('Goals, over MCP unless named', ['Job', 'Peer', 'Theirs', 'Ours', 'Times better', 'Goal', ''], races, 2),
    ...section('Limits', ['What', 'Ours', 'At most', ''], limits),
  ]
}
