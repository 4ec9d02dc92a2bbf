// Footnotes and callouts, as GitHub and Obsidian write them.
import type { MarkdownIt, Token } from 'markdown-it'
import { HAN } from '../open-web/words'

const DEFINITION = /^\[\^([^\]\s]{1,100})\]:\s*/
const REFERENCE = /\[\^([^\]\s]{1,100})\]/y
const CALLOUT = /^\[!(note|info|tip|important|warning|caution|danger)\][+-]? *(.*)\n?/i
const CALLOUTS: Record<string, { en: string; zh: string; isAlarming?: boolean }> = {
  note: { en: 'Note', zh: '说明' },
  info: { en: 'Info', zh: '说明' },
  tip: { en: 'Tip', zh: '提示' },
  important: { en: 'Important', zh: '重要' },
  warning: { en: 'Warning', zh: '警告', isAlarming: true },
  caution: { en: 'Caution', zh: '注意', isAlarming: true },
  danger: { en: 'Danger', zh: '危险', isAlarming: true },
}

/** Only a mark that has a note is one, since `[^a]` may as well be a pattern. */
export function footnotes(markdown: MarkdownIt): void {
  const numbers = new Map<string, number>()
  markdown.block.ruler.before('reference', 'footnote', (state, line, end) => {
    const [mark, label = ''] = DEFINITION.exec(state.getLines(line, line + 1, state.blkIndent, false).trim()) ?? []
    if (!mark) return false
    state.line = line + 1
    while (state.line < end && !state.isEmpty(state.line) && (state.sCount[state.line] ?? 0) > state.blkIndent)
      state.line++
    const words = state.getLines(line, state.line, state.blkIndent, false).trim().slice(mark.length)
    if (!numbers.has(label)) numbers.set(label, numbers.size + 1)
    Object.assign(state.push('paragraph_open', 'p', 1), { info: label }).attrSet('class', 'footnote')
    Object.assign(state.push('inline', '', 0), { content: `[^${label}] ${words}`, children: [] })
    state.push('paragraph_close', 'p', -1)
    return true
  })
  markdown.inline.ruler.before('link', 'footnote', (state, isSilent) => {
    REFERENCE.lastIndex = state.pos
    const [mark = '', label = ''] = REFERENCE.exec(state.src) ?? []
    // A link that is looking for its end would take the mark for a link inside it.
    if (isSilent || !numbers.has(label)) return false
    state.push('footnote', 'sup', 0).info = label
    state.pos += mark.length
    return true
  })
  markdown.renderer.rules.footnote = (tokens, at) => `<sup>${numbers.get(tokens[at]?.info ?? '')}</sup>`
}

/** Takes the notes that are cited out of `blocks`. `notesFor` gives each once, to the first slide that cites it. */
export function takeFootnotes(blocks: Token[][]): { rest: Token[][]; notesFor(slide: Token[][]): Token[][] } {
  const labelOf = ([first]: Token[]): string => (first?.type === 'paragraph_open' ? first.info : '')
  const citedIn = (some: Token[][]): string[] =>
    some
      .flat()
      .flatMap(({ children }) => children?.filter(({ type }) => type === 'footnote').map(({ info }) => info) ?? [])
  const notes = Map.groupBy(blocks, labelOf)
  // Where each slide counts from 1 again, its notes are in their place already.
  const cited = new Set(citedIn(notes.get('') ?? []).filter((label) => notes.get(label)?.length === 1))
  return {
    rest: blocks.filter((block) => !cited.has(labelOf(block))),
    notesFor: (slide) => citedIn(slide).flatMap((label) => (cited.delete(label) ? (notes.get(label) ?? []) : [])),
  }
}

export function callouts(markdown: MarkdownIt): void {
  markdown.core.ruler.after('block', 'callout', ({ tokens, src }) => {
    const language = HAN.test(src) ? 'zh' : 'en'
    for (const [at, quote] of tokens.entries()) {
      const inline = quote.type === 'blockquote_open' && tokens[at + 2]
      const [mark = '', kind = '', title = ''] = (inline && CALLOUT.exec(inline.content)) || []
      const callout = CALLOUTS[kind.toLowerCase()]
      if (!inline || !callout) continue
      quote.attrSet('class', callout.isAlarming ? 'callout alarming' : 'callout')
      inline.content = `**${title.trim() || callout[language]}**  \n${inline.content.slice(mark.length)}`.trim()
    }
  })
}
