const RISKS = ['pay', 'delete', 'transfer', 'publish', 'send'] as const
export type Risk = (typeof RISKS)[number]

/** A button's name is mostly an order. A link's is mostly a page's, and a choice's a thing or a wish. */
export type Voice = 'button' | 'link' | 'choice'

/** How one language names risky acts. All texts are in lower case, with single spaces. */
export interface Language {
  /** What a control of that name does. */
  ofName(name: string, voice: Voice): Risk | undefined
  /** What a yes to this question does. */
  ofQuestion(question: string): Risk | undefined
  /** A name that only says yes. */
  assent: RegExp
}

/** A group of alternatives, which are written with white space between them and `_` for a space. */
export const anyOf = (list: string): string => `(?:${list.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`

/** Gives the first risk whose pattern a text fits. */
export function riskFinder(
  words: Partial<Record<Risk, string>>,
  pattern: (alternatives: string) => string,
): (text: string) => Risk | undefined {
  const patterns = RISKS.flatMap((risk) => (words[risk] ? { risk, fits: new RegExp(pattern(anyOf(words[risk]))) } : []))
  return (text) => patterns.find(({ fits }) => fits.test(text))?.risk
}
