import { HandError, messageOf } from './errors'

type Reviver = (key: string, value: unknown, context?: { source?: string }) => unknown

export const MAX_NESTING = 200

export const isDeeperThan = (value: unknown, levels: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  !ArrayBuffer.isView(value) &&
  (levels === 0 || (Array.isArray(value) ? value : Object.values(value)).some((item) => isDeeperThan(item, levels - 1)))

export const tooDeep = (subject: string): HandError =>
  new HandError('invalid_input', `${subject} is nested more than ${MAX_NESTING} levels deep.`, {
    remedy: 'Flatten it.',
  })

/** What walks data recursively would otherwise overflow the stack, perhaps with half of its work done. */
export function checkNesting(data: unknown, subject: string): void {
  if (isDeeperThan(data, MAX_NESTING)) throw tooDeep(subject)
}

/** Where the parser stopped. V8 gives either a position or the ten characters on each side of it. */
function positionOf(text: string, complaint: string): number {
  const position = /at position (\d+)/.exec(complaint)?.[1]
  if (position) return Number(position)
  const [, token = '', cut, excerpt] =
    /^Unexpected token '(.+?)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(complaint) ?? []
  if (excerpt === undefined) return text.trimEnd().length
  return cut ? text.indexOf(excerpt) + 10 : excerpt.lastIndexOf(token, 10)
}

/** Parses a user's JSON. Its error names the line and quotes none of the text, which may be secret. */
export function parseJson(
  text: string,
  source: string,
  { firstLine = 1, reviver }: { firstLine?: number; reviver?: Reviver } = {},
): unknown {
  try {
    const data: unknown = JSON.parse(text, reviver)
    checkNesting(data, source)
    return data
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw tooDeep(source)
    const complaint = messageOf(error)
    let line = firstLine
    for (let at = positionOf(text, complaint) - 1; at >= 0; at--) if (text[at] === '\n') line++
    const cause = complaint.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '')
    throw new HandError('invalid_input', `${source}, line ${line}: it is not valid JSON. ${cause}.`, {
      line,
      remedy: 'Correct that line, or export the file again.',
    })
  }
}
