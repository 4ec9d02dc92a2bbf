import { HandError } from '../../../shared/errors'

const MAX_CHOICES = 64
const CHOICE = /\{([^{},]*,[^{}]*)\}/

function choicesOf(pattern: string): string[] {
  const choices = [pattern]
  for (let at; (at = choices.findIndex((choice) => CHOICE.test(choice))) >= 0;) {
    const [choice = ''] = choices.splice(at, 1)
    for (const word of CHOICE.exec(choice)?.[1]?.split(',') ?? []) choices.push(choice.replace(CHOICE, () => word))
    if (choices.length > MAX_CHOICES)
      throw new HandError('invalid_input', `A pattern has at most ${MAX_CHOICES} alternatives.`)
  }
  return choices
}

/** A pattern that names no scheme may begin anywhere, and one without a star may end anywhere too. */
function anchored(choice: string): string {
  if (/^[a-z]+:\/\//i.test(choice)) return URL.parse(choice)?.href === `${choice}/` ? `${choice}/` : choice
  return choice.includes('*') ? `**${choice}` : `**${choice}**`
}

/** The globs that a pattern stands for, with other scripts escaped as in an address. */
export const globsOf = (pattern: string): string[] =>
  choicesOf(pattern.toWellFormed().replaceAll(/[^\0-~]+| /g, encodeURI)).map(anchored)

/** It follows all ways at once, where a regular expression could try them in turn without end. */
function matches(tokens: readonly string[], text: string, end: number): boolean {
  let places = [0]
  for (const token of tokens) {
    if (!token.startsWith('*')) {
      places = places.filter((at) => text.startsWith(token, at)).map((at) => at + token.length)
      continue
    }
    const reached: number[] = []
    for (const from of places) {
      if (from <= (reached.at(-1) ?? -1)) continue
      const slash = token === '*' ? text.indexOf('/', from) : -1
      for (let at = from; at <= (slash < 0 ? text.length : slash); at++) reached.push(at)
    }
    places = reached
  }
  return places.includes(text.length) || places.includes(end)
}

/** `*` stays within one part of the path, `**` goes across, and `{a,b}` is either. An address's query may be left out. */
export function matcherOf(pattern: string): (url: string) => boolean {
  const globs = globsOf(pattern).map((glob) => glob.match(/\*+|[^*]+/g) ?? [])
  return (url) => globs.some((tokens) => matches(tokens, url, url.indexOf('?')))
}
