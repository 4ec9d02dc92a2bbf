/** A pattern of `ignoreText`. The strict Unicode syntax refuses much that people write, so it is only for those that need it. */
export const patternOf = (source: string): RegExp => new RegExp(source, /\\[pP]\{/.test(source) ? 'gimu' : 'gim')
