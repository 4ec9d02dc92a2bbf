/** Only terms of one kind stand in for each other. Those of kind `other` are not known well enough to. */
export type Kind =
  | 'year'
  | 'number'
  | 'person'
  | 'country'
  | 'city'
  | 'place'
  | 'people'
  | 'body'
  | 'work'
  | 'acronym'
  | 'name'
  | 'code'
  | 'thing'
  | 'things'
  | 'other'

/** A part of a sentence that could be asked for. */
export interface Term {
  text: string
  start: number
  kind: Kind
  /** It is no everyday word, so it is worth asking for even if the text has it only once. */
  isRare?: boolean
}

const endOf = ({ start, text }: Term): number => start + text.length
export const isFigure = ({ kind }: Term): boolean => kind === 'year' || kind === 'number'
export const isCommon = ({ kind }: Term): boolean => kind === 'thing' || kind === 'things' || kind === 'other'

export const around = (sentence: string, term: Term): [before: string, after: string] => [
  sentence.slice(0, term.start),
  sentence.slice(endOf(term)),
]

export const matchesOf = (text: string, pattern: RegExp, kind: Kind): Term[] =>
  Array.from(text.matchAll(pattern), (match) => ({ text: match[0], start: match.index, kind }))

/** Of terms that overlap, the first in the list stays. */
export function withoutOverlaps(terms: readonly Term[]): Term[] {
  const kept: Term[] = []
  for (const term of terms) {
    if (kept.every((one) => endOf(one) <= term.start || endOf(term) <= one.start)) kept.push(term)
  }
  return kept
}

const CODE =
  /(?<![\w./@$<-])(?:--[a-z][\w-]+|[a-z][\w.]*\(\)|[a-z]{2,}[A-Z]\w+|[A-Za-z]+(?:_[A-Za-z\d]+)+|[a-z][\w-]+(?:\.[a-z]\w+)+)(?![\w/(=-]|\.\w)/g

export const codeIn = (sentence: string): Term[] => matchesOf(sentence, CODE, 'code')

/** Well-known countries, each among those that it could be taken for. */
const NEIGHBOURS = [
  'GB FR DE IT ES PT NL BE CH AT IE',
  'SE NO DK FI PL RU UA HU GR',
  'CN JP KR IN ID TH VN PH SG MY',
  'US CA AU NZ MX',
  'BR AR CL PE CO VE',
  'EG IR IQ TR SA IL SY',
  'ZA NG KE ET TZ GH',
]
const REGIONS = ['en', 'zh'].flatMap((language) => {
  const names = new Intl.DisplayNames(language, { type: 'region' })
  return NEIGHBOURS.map((codes) => codes.split(' ').map((code) => names.of(code) ?? code))
})

/** The countries around one, itself included. */
export const regionOf = (country: string): string[] | undefined => REGIONS.find((names) => names.includes(country))
