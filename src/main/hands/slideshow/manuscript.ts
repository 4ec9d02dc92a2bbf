import { setImmediate } from 'node:timers/promises'
import type { Token } from 'markdown-it'
import { HandError } from '../../../shared/errors'
import { type Manuscript, MAX_SLIDES, type Section } from '../../../shared/slides'
import { HAN } from '../open-web/words'
import { takeFootnotes } from './asides'
import { asPlainDeck, isDirective, isSettingsOnly, splitFrontMatter } from './dialects'
import { markdownRenderer } from './render'

/** Pasted text and Chinese keyboards put these after a heading's or an item's mark. */
const ODD_SPACE = /^( *(?:#{1,6}|[-*+]|\d+\.))[\u00A0\u3000]/gm
const NOTES = /^(?:(?:speaker )?notes?:|(?:演讲者?)?备注[:：]|\?\?\?(?=\n|$))\s*/i
const SEEN = /^(?:image|table_open|fence|code_block|math_block|heading_open)$/
const MAX_LEVEL = 82
/** Breaking a longer one over slides takes many seconds. */
const MAX_WORD_CHARS = 20_000
const WORD = /[!-~\p{Script=Latin}]+/gu
const MAX_COVER_CHARS = 300
const MAX_TITLE_CHARS = 200

export const tooManySlides = (): HandError =>
  new HandError('invalid_input', `That makes more than ${MAX_SLIDES} slides.`, { remedy: 'Split it.' })

/** Its words are those of web pages, in which `$` and "Note:" mean nothing special. */
const isReport = (text: string): boolean => /^## (?:Quotes|引文)$/m.test(text) && /^> — \[/m.test(text)

const levelOf = ([first]: Token[] = []): number => (first?.type === 'heading_open' ? Number(first.tag[1]) : Infinity)

const plainText = (tokens: Token[]): string =>
  tokens
    .map(({ type, children, content, block }) => {
      if (children) return plainText(children)
      if (type.startsWith('html') && content.startsWith('<!--')) return ''
      return type.endsWith('break') || block ? `${content}\n` : content
    })
    .join('')

/** The tokens of each block at the top level. */
function blocksOf(tokens: Token[]): Token[][] {
  const blocks: Token[][] = []
  for (const token of tokens) {
    if (token.level === 0 && token.nesting >= 0) blocks.push([])
    blocks.at(-1)?.push(token)
  }
  return blocks
}

/** A rule begins a slide, and so does a heading of the two highest levels in use. */
function slidesOf(blocks: Token[][]): Token[][][] {
  const isRule = ([first, inline]: Token[]): boolean =>
    first?.type === 'hr' || (first?.type === 'paragraph_open' && inline?.content === '--')
  const hasRules = blocks.some(isRule)
  const lowest = hasRules || blocks.some((block) => levelOf(block) === 2) ? 2 : 3
  const slides: Token[][][] = [[]]
  for (const block of blocks) {
    const current = slides.at(-1)?.filter((one) => plainText(one).trim() || one[1]?.children?.length) ?? []
    const isSubtitle = hasRules && current.length === 1 && levelOf(current[0]) < levelOf(block)
    if (isRule(block) || (levelOf(block) <= lowest && current.length > 0 && !isSubtitle)) slides.push([])
    if (!isRule(block)) slides.at(-1)?.push(block)
  }
  return slides.filter((slide) => slide.length > 0 && !isSettingsOnly(slide))
}

/** A "Note:" that has a picture, a table or code after it is a remark for the reader, and hides none of them. */
function opensNotes([first, inline]: Token[], at: number, blocks: Token[][]): boolean {
  if (first?.type !== 'paragraph_open' || !NOTES.test(inline?.content ?? '')) return false
  const isSeen = ({ type, children }: Token): boolean => SEEN.test(type) || Boolean(children?.some(isSeen))
  return inline?.content.startsWith('???') || !blocks.slice(at).flat().some(isSeen)
}

export interface Surroundings {
  /** Gives a data URL, or throws why not. It is asked for each use of a picture. */
  picture(address: string): Promise<string>
  warn(message: string): void
  signal: AbortSignal
}

export async function readManuscript(source: string, around: Surroundings): Promise<Omit<Manuscript, 'theme'>> {
  const whole = source
    .replace(/^\uFEFF/, '')
    .replaceAll(/\r\n?/g, '\n')
    .replaceAll(ODD_SPACE, '$1 ')
  const { text, title: givenTitle, isDeck } = splitFrontMatter(whole)
  const isPlain = isReport(text)
  const pictures = new Map<string, string>()
  const notes: string[] = []
  const hasFormulas = !isPlain && /\$|(?:```|~~~) *math/.test(text)
  const markdown = markdownRenderer({
    latex: hasFormulas ? (await import('../../../shared/latex')).renderLatex : undefined,
    pictures,
    warn: around.warn,
    note: (note) => isDirective(note.trim()) || notes.push(note.trim().replace(NOTES, '')),
  })
  // Whoever writes headings with # means a new slide by ---, even right under a line of text.
  if (/^#{1,6} /m.test(text) && !/^===+$/m.test(text)) markdown.disable('lheading')
  const parsed = markdown.parse(text, {})
  const tokens = isDeck && !isPlain ? asPlainDeck(parsed, markdown) : parsed
  // The parser drops what lies deeper than it goes.
  if (tokens.some(({ level }) => level > MAX_LEVEL))
    throw new HandError('invalid_input', 'Its lists or quotations are nested too deeply.', { remedy: 'Split it.' })
  if (
    plainText(tokens)
      .match(WORD)
      ?.some(({ length }) => length > MAX_WORD_CHARS)
  )
    throw new HandError('invalid_input', `A word has more than ${MAX_WORD_CHARS} characters.`, { remedy: 'Split it.' })
  const { rest: main, notesFor } = takeFootnotes(blocksOf(tokens))
  const slides = slidesOf(main)
  if (slides.length > MAX_SLIDES) throw tooManySlides()

  for (const image of tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === 'image')) {
    const address = String(image.attrGet('src'))
    try {
      pictures.set(address, await around.picture(address))
    } catch (error) {
      if (!(error instanceof HandError) || around.signal.aborted) throw error
      around.warn(`The picture ${markdown.normalizeLinkText(address).slice(0, 100)} is left out: ${error.message}`)
    }
  }

  const render = (some: Token[]): string => markdown.renderer.render(some, markdown.options, {})
  const sections: Section[] = []
  const titles = [givenTitle]
  for (const blocks of slides) {
    const notesAt = isPlain ? -1 : blocks.findIndex(opensNotes)
    const footnotes = notesFor(blocks)
    const spoken = notesAt < 0 ? [] : blocks.splice(notesAt).flat()
    const first = blocks.find(([token]) => token?.type !== 'html_block')
    const heading = levelOf(first) < Infinity ? first : undefined
    const rest = [...blocks.filter((block) => block !== heading), ...footnotes].flat()
    const section = { heading: render(heading?.slice(1, -1) ?? []), body: '' }
    for (const block of blocksOf(rest)) {
      section.body += render(block)
      // Formulas take a while, and other callers shouldn't wait for them.
      if (hasFormulas) await setImmediate()
      around.signal.throwIfAborted()
    }
    const isBrief =
      plainText(rest).length <= MAX_COVER_CHARS && !/<(?:[ou]l|pre|table|img|div|blockquote)/.test(section.body)
    const isCover = levelOf(heading) === 1 && isBrief && (sections.length === 0 || !section.body)
    const said = [...notes.splice(0), plainText(spoken).trim().replace(NOTES, '')].join('\n')
    sections.push({ ...section, isCover, notes: said.replaceAll(/(?<!\s)\s*\n\s*/g, '\n').trim() })
    titles.push(plainText(heading ?? []).trim())
  }
  const title = (titles.find(Boolean) ?? '').slice(0, MAX_TITLE_CHARS)
  return { sections, title, language: HAN.test(text) && !/\p{Script=Hiragana}/u.test(text) ? 'zh-CN' : '' }
}
