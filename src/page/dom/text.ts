// Control characters would pass for our marks. Private-use ones are icon fonts' glyphs, and the rest is invisible.
// oxlint-disable-next-line no-control-regex
const NOISE = /[\0-\x08\x0e-\x1f\x7f\u0085\u00ad\u200b\ufeff\ue000-\uf8ff]/g
const UNTIDY = new RegExp(`${NOISE.source}|[^\\S ]|  `)
const CJK_GAP = /(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g

export const withoutNoise = (text: string): string => text.replace(NOISE, '')

/** On one line, with single spaces. */
export const squeeze = (text: string): string =>
  text && (UNTIDY.test(text) ? withoutNoise(text).replace(/\s+/g, ' ') : text).trim()

/** For comparing. Some button styles space Chinese characters out, as in 确 定. */
export const comparable = (text: string): string => squeeze(text).replace(CJK_GAP, '')

export const folded = (text: string): string => comparable(text).toLowerCase()

/** In the case that `text-transform` gives it. */
export function asDrawn(text: string, { textTransform }: CSSStyleDeclaration): string {
  if (textTransform === 'uppercase') return text.toUpperCase()
  if (textTransform === 'lowercase') return text.toLowerCase()
  return textTransform === 'capitalize'
    ? text.replace(/(?<![\p{L}\p{N}'’])\p{Ll}/gu, (first) => first.toUpperCase())
    : text
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text

export const quote = (text: string): string => JSON.stringify(text.toWellFormed())

export const textOf = (element: Element): string =>
  element instanceof HTMLElement ? element.innerText : (element.textContent ?? '')
