import type { Box } from '../../shared/geometry'
import { type Aim, folded } from '../../shared/slides'

const BLOCKS = 'h1, h2, h3, h4, h5, h6, p, li, tr, .line, .formula'

/** A slide's words, with a formula's source and a picture's description in their places. */
export function textOf(node: Node, skipped = 'footer'): string {
  if (!(node instanceof Element)) return node.textContent ?? ''
  if (node.matches(skipped)) return ' '
  const label = node.getAttribute('aria-label') ?? node.getAttribute('alt')
  const text = label ?? Array.from(node.childNodes, (child) => textOf(child, skipped)).join('')
  return node.matches(`${BLOCKS}, br`) ? `\n${text}\n` : node.matches('td, th') ? `${text}\t` : text
}

/** One for each character of the folded text. A formula or a picture is marked whole. */
type Spot = { node: Text; start: number; end: number } | Element

function* spotsIn(node: Node): Generator<[character: string, spot: Spot]> {
  if (node instanceof Text) {
    for (const { 0: character, index } of node.data.matchAll(/\S/gu))
      for (const unit of folded(character).split(''))
        yield [unit, { node, start: index, end: index + character.length }]
  } else if (node instanceof Element && !node.matches('footer')) {
    if (!node.matches('[aria-label], img')) for (const child of node.childNodes) yield* spotsIn(child)
    else for (const unit of folded(textOf(node)).split('')) yield [unit, node.querySelector('svg') ?? node]
  }
}

function rectOf(spot: Spot): DOMRect {
  if (spot instanceof Element) return spot.getBoundingClientRect()
  const range = new Range()
  range.setStart(spot.node, spot.start)
  range.setEnd(spot.node, spot.end)
  return range.getBoundingClientRect()
}

/** One box for each line. */
function boxesOf(spots: Spot[]): Box[] {
  const lines: { left: number; top: number; right: number; bottom: number }[] = []
  for (const { left, top, right, bottom } of spots.map(rectOf)) {
    const line = lines.at(-1)
    const middle = (top + bottom) / 2
    if (!line || middle < line.top || middle > line.bottom) lines.push({ left, top, right, bottom })
    else {
      Object.assign(line, { left: Math.min(line.left, left), right: Math.max(line.right, right) })
      Object.assign(line, { top: Math.min(line.top, top), bottom: Math.max(line.bottom, bottom) })
    }
  }
  return lines.map(({ left, top, right, bottom }) => ({
    x: Math.round(left),
    y: Math.round(top),
    width: Math.round(right - left),
    height: Math.round(bottom - top),
  }))
}

/** Whole words come before parts of words, and the body before the heading. */
function spotsOfText(wanted: string): Spot[] {
  const isLetter = (text = ''): boolean => /[a-z\d]/i.test(text)
  const matches = ['.body', 'h1'].flatMap((part) => {
    const all = [...spotsIn(document.querySelector(`.slide > ${part}`) ?? new Text())]
    const text = all.map(([character]) => character).join('')
    const found: Spot[][] = []
    for (let at = text.indexOf(wanted); at >= 0 && wanted; at = text.indexOf(wanted, at + 1))
      found.push(all.slice(at, at + wanted.length).map(([, spot]) => spot))
    return found
  })
  const isWhole = (spots: Spot[]): boolean => {
    const [first, last] = [spots[0], spots.at(-1)]
    if (!first || !last || first instanceof Element || last instanceof Element) return false
    return !isLetter(first.node.data[first.start - 1]) && !isLetter(last.node.data[last.end])
  }
  return matches.find(isWhole) ?? matches[0] ?? []
}

/** Code has its numbers. Without code, the items, rows and paragraphs are counted. */
function spotsOfLines(from: number, to: number): Spot[] {
  const code = [...document.querySelectorAll<HTMLElement>('.line')]
  const blocks = [...document.querySelectorAll(`.flow :is(${BLOCKS}):not(li > p, thead > tr)`)]
  const lineAt = (number: number): Element | undefined =>
    code.length > 0 ? code.find(({ dataset }) => dataset.line === `${number}`) : blocks[number - 1]
  if (!lineAt(from) || !lineAt(to)) return []
  const lines = Array.from({ length: to - from + 1 }, (_, at) => lineAt(from + at) ?? []).flat()
  const parts = lines.flatMap((line) => (line.matches('li') ? [...line.childNodes] : [line]))
  const spots = parts.flatMap((part) => (/^[OU]L$/.test(part.nodeName) ? [] : [...spotsIn(part)]))
  return spots.length > 0 ? spots.map(([, spot]) => spot) : lines
}

export const locate = (aim: Aim): Box[] =>
  boxesOf('text' in aim ? spotsOfText(folded(aim.text)) : spotsOfLines(aim.line, aim.toLine))
