/** The three forms of a question about one term of a sentence. */
import { BLANK, type Question, TRUE_OR_FALSE } from '../../../shared/quiz'
import type { Chance } from './chance'
import type { Sentence } from './passage'
import { around, type Term } from './terms'

export interface Spot {
  sentence: Sentence
  term: Term
}

export const WRONG_CHOICES = 3
export const FEWEST_WRONG_CHOICES = 2

const filledWith = ({ sentence, term }: Spot, filling: string): string => around(sentence.text, term).join(filling)

/** All that is shown with the blank. */
export const shownWith = (spot: Spot): string => `${spot.sentence.context ?? ''} ${filledWith(spot, BLANK)}`

const basis = ({ sentence: { source, context }, term }: Spot) => ({
  source,
  term: term.text,
  ...(context && { context }),
})

export const cloze = (spot: Spot, accepted: string[] = []): Question => ({
  type: 'cloze',
  prompt: filledWith(spot, BLANK),
  answer: spot.term.text,
  ...(accepted.length > 0 && { accepted }),
  ...basis(spot),
})

export const choice = (spot: Spot, wrong: string[], chance: Chance, prompt = filledWith(spot, BLANK)): Question => ({
  type: 'choice',
  prompt,
  choices: chance.shuffled([spot.term.text, ...wrong.slice(0, WRONG_CHOICES)]),
  answer: spot.term.text,
  ...basis(spot),
})

/** It is true unless `wrong` is given. */
export const statement = (spot: Spot, wrong?: string): Question => ({
  type: 'true_false',
  prompt: filledWith(spot, wrong ?? spot.term.text),
  choices: TRUE_OR_FALSE,
  answer: String(wrong === undefined),
  ...basis(spot),
})
