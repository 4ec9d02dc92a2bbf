// What decks for Marp, reveal.js and Slidev hold beyond Markdown.
import type { MarkdownIt, Token } from 'markdown-it'

const FRONT_MATTER = /^\s*---[ \t]*\n((?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/
const SETTINGS =
  'marp|theme|paginate|headingDivider|class|layout|transition|background(?:Color|Image|Position|Repeat|Size)?|color|header|footer|style|size|math'
const SETTING = new RegExp(`^_?(?:${SETTINGS}):`)
const INSTRUCTION = /^(?:fit$|\.(?:slide|element):|markdownlint-|prettier-ignore)/
const LAYOUT = /<style\b[^]*?<\/style>|<\/?(?:div|span|section|center|p|small|font|v-clicks?)(?:\s[^<>]*)?>/gi
const PICTURE_OPTIONS = /(?:^|(?<! ) +)(?:bg|fit|cover|contain|(?:left|right|w|h|width|height):\S+|\d+%)(?= |$)/g

const areSettings = (text: string): boolean =>
  SETTING.test(text) && text.split('\n').every((line) => /^(?:[\w-]+:|\s)/.test(line))

/** A comment that is meant for another program, and is no speaker's note. */
export const isDirective = (comment: string): boolean => INSTRUCTION.test(comment) || areSettings(comment)

/** Slidev gives a slide settings of its own between two rules. */
export function isSettingsOnly(blocks: Token[][]): boolean {
  const [first, inline] = blocks.flat()
  return blocks.length === 1 && first?.type === 'paragraph_open' && areSettings(inline?.content ?? '')
}

export function splitFrontMatter(whole: string): { text: string; title?: string; isDeck: boolean } {
  const [found = '', matter = ''] = FRONT_MATTER.exec(whole) ?? []
  const hasSettings = matter.split('\n').some((line) => SETTING.test(line))
  // Without a known setting, a line with # is a heading and no comment.
  const isMatter = hasSettings || (/^[\w-]+:/.test(matter) && !/^#/m.test(matter))
  return {
    text: isMatter ? whole.slice(found.length) : whole,
    title: isMatter
      ? /^title: *(\S.*)/m
          .exec(matter)?.[1]
          ?.trimEnd()
          .replaceAll(/^["']|["']$/g, '')
      : undefined,
    isDeck: hasSettings || /<!--\s*(?:_class|\.slide|\.element):/.test(whole),
  }
}

function withoutLayout(html: string): string {
  const asMarkdown = (tag: string): string => {
    const value = (name: string) => new RegExp(`\\s${name}=(["'])(.*?)\\1`, 'i').exec(tag)?.[2]
    return value('src') ? `![${value('alt') ?? ''}](<${value('src')}>)` : tag
  }
  return html.replaceAll(LAYOUT, '').replaceAll(/<img\s[^<>]*>/gi, asMarkdown)
}

/** In such a deck, HTML arranges the words and is none of them. Nothing of it is obeyed. */
export function asPlainDeck(tokens: Token[], markdown: MarkdownIt): Token[] {
  const inline = (token: Token): Token[] => {
    const { type, content, children } = token
    const [alt] = children ?? []
    if (type === 'image' && alt && alt.content !== alt.content.replaceAll(PICTURE_OPTIONS, ''))
      alt.content = alt.content.replaceAll(PICTURE_OPTIONS, '').replace(/^ *(?:left|right|vertical)\b/, '')
    return type === 'html_inline' ? (markdown.parseInline(withoutLayout(content), {})[0]?.children ?? []) : [token]
  }
  return tokens.flatMap((token) => {
    token.children &&= token.children.flatMap(inline)
    const rest = token.type === 'html_block' ? withoutLayout(token.content) : token.content
    if (rest === token.content) return [token]
    const inner = markdown.parse(rest.replaceAll(/^[ \t]+/gm, ''), {})
    for (const each of inner) each.level += token.level
    return inner
  })
}
