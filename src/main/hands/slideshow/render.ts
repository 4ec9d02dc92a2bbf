import { tex } from '@mdit/plugin-tex'
import highlighter from 'highlight.js/lib/common'
import MarkdownIt from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import { messageOf } from '../../../shared/errors'
import type { renderLatex } from '../../../shared/latex'
import { callouts, footnotes } from './asides'

const MAX_HIGHLIGHTED_CHARS = 100_000
const COMMENT = /<!--([^]*?)-->/g

export interface Means {
  /** Without it, dollar signs are text. */
  latex?: typeof renderLatex
  /** Data URLs, by the address in the Markdown. */
  pictures: ReadonlyMap<string, string>
  warn(message: string): void
  note(text: string): void
}

/** A span may run over several lines, and each line must stand alone so that code can break between slides. */
function linesOf(html: string): string[] {
  const open: string[] = []
  return html.split('\n').map((line) => {
    const before = open.join('')
    for (const [tag] of line.matchAll(/<[^>]+>/g)) {
      if (tag.startsWith('</')) open.pop()
      else open.push(tag)
    }
    return before + line + '</span>'.repeat(open.length)
  })
}

/** Markdown as HTML in which the author's own HTML is text, and which refers to nothing but by a link. */
export function markdownRenderer({ latex, pictures, warn, note }: Means) {
  // CommonMark alone would not read **注意：**这里 as bold.
  const markdown = new MarkdownIt({ html: true }).use(cjkFriendly).use(footnotes).use(callouts)
  const { escapeHtml } = markdown.utils
  const { rules } = markdown.renderer
  // The rules for links and pictures decide.
  markdown.validateLink = () => true

  function code(source: string, language: string): string {
    const isKnown = highlighter.getLanguage(language) && source.length <= MAX_HIGHLIGHTED_CHARS
    const text = source.replace(/\n$/, '')
    const lines = linesOf(isKnown ? highlighter.highlight(text, { language }).value : escapeHtml(text))
    const numbered = lines.map((line, at) => `<span class="line" data-line="${at + 1}">${line}</span>`)
    return `<pre dir="ltr" style="--digits:${String(lines.length).length}">${numbered.join('')}</pre>`
  }

  function formula(typeset: typeof renderLatex, source: string, display: boolean): string {
    const label = escapeHtml(source.trim())
    try {
      const { svg, depth } = typeset(source, { display })
      if (display) return `<div class="formula" role="img" aria-label="${label}">${svg}</div>`
      const lowered = svg.replace('<svg', `<svg style="vertical-align:${(-depth).toFixed(3)}em"`)
      return `<span class="math" role="img" aria-label="${label}">${lowered}</span>`
    } catch (error) {
      warn(messageOf(error))
      return display ? `<p><code>${label}</code></p>` : `<code>$${label}$</code>`
    }
  }

  const withoutNotes = (html: string): string =>
    html.replaceAll(COMMENT, (_comment, text: string) => {
      note(text)
      return ''
    })

  rules.fence = rules.code_block = (tokens, at) =>
    code(tokens[at]?.content ?? '', /[\w#+-]+/.exec(tokens[at]?.info ?? '')?.[0] ?? '')
  rules.html_inline = (tokens, at) => {
    const html = withoutNotes(tokens[at]?.content ?? '')
    return /^<br ?\/?>$/i.test(html) ? '<br>' : escapeHtml(html)
  }
  rules.html_block = (tokens, at) => {
    const html = withoutNotes(tokens[at]?.content ?? '').trim()
    return html && `<p>${escapeHtml(html).replaceAll('\n', '<br>')}</p>`
  }
  rules.link_open = (tokens, at) => {
    const address = String(tokens[at]?.attrGet('href'))
    return /^(?:https?|mailto):/i.test(address) ? `<a href="${escapeHtml(address)}" tabindex="-1">` : '<a>'
  }
  rules.image = (tokens, at, options, env, renderer) => {
    const address = String(tokens[at]?.attrGet('src'))
    const name = escapeHtml(markdown.normalizeLinkText(address).slice(0, 100))
    const alt = escapeHtml(renderer.renderInlineAsText(tokens[at]?.children ?? [], options, env))
    const data = pictures.get(address)
    return data
      ? `<img src="${escapeHtml(data)}" alt="${alt}" title="${name}">`
      : `<span class="missing">${alt || name}</span>`
  }
  if (latex)
    markdown.use(tex, {
      mathFence: true,
      render: (source: string, display: boolean) => formula(latex, source, display),
    })
  return markdown
}
