import { getDomain } from 'tldts'
import { decoded } from '../../../shared/escapes'
import type { Line, Link } from '../../../shared/in-page/reader'

const SOCIAL =
  /(?:^|\.)(?:facebook|twitter|x|linkedin|instagram|youtube|tiktok|pinterest|weibo|qq|douyin|google|amap|baidu|whatsapp)\.com$|(?:^|\.)(?:wa\.me|goo\.gl|gov\.cn)$/
const FILE = /\.(?:pdf|zip|docx?|xlsx?|pptx?|png|jpe?g|gif|svg|mp4|vcf)$/i
/** The likeliest to have contact details first. */
const WORTH_READING = [
  /contact(?!less)|kontakt|get.in.touch|(?:reach|find|talk.to|write.to|visit).us|enquir|联系|聯[絡繫]|lianxi|lxwm/i,
  /impressum|imprint|legal.notice|\b(?:locations?|offices?)\b/i,
  /\babout|who.we.are|\b(?:our.)?team\b|关于|關於|简介|guanyu|gywm/i,
]
const WEBSITE =
  /web ?site|home ?page|visit|^site$|^web$|官网|网站|网址|主页|^(?:https?:\/\/)?[\w-]+(?:\.[\w-]+)+(?::\d+)?\/?$/i
const NEXT = /^(?:next(?: page)?|下一?页)? ?[›»>→]?$/i

/** A registrable domain, or else a host with its port. */
export function siteOf(address: string): string {
  const url = URL.parse(address)
  return (!url?.port && getDomain(address, { allowPrivateDomains: true })) || (url?.host ?? '')
}

export function isPage(address: string): boolean {
  const url = URL.parse(address)
  return Boolean(url && /^https?:$/.test(url.protocol) && !SOCIAL.test(url.hostname) && !FILE.test(url.pathname))
}

export const pageLinks = (lines: readonly Line[]): Link[] =>
  lines.flatMap(({ links }) => links).filter(({ href }) => isPage(href))

/** The site's pages that may tell how to reach it, with a rank that is lower for a likelier one. */
export function contactLinks(lines: readonly Line[], url: string): { href: string; rank: number }[] {
  return pageLinks(lines).flatMap(({ href, text }) => {
    const name = decoded(new URL(href).pathname).split('/').findLast(Boolean) ?? ''
    const rank = WORTH_READING.findIndex((words) => [text, name].some((one) => one.length < 30 && words.test(one)))
    return rank >= 0 && siteOf(href) === siteOf(url) ? { href, rank } : []
  })
}

/** A link off a directory's site that is said to be the company's own. */
export function websiteLink(lines: readonly Line[], url: string): string | undefined {
  const isSaidToBe = (line: Line, { text }: Link): boolean =>
    [text, line.column ?? '', line.text.split(/[:：]/)[0] ?? ''].some(
      (label) => label.length < 60 && WEBSITE.test(label),
    )
  return lines.flatMap((line) =>
    pageLinks([line]).filter((link) => siteOf(link.href) !== siteOf(url) && isSaidToBe(line, link)),
  )[0]?.href
}

export const nextLink = (lines: readonly Line[], url: string): string | undefined =>
  pageLinks(lines).find(
    ({ href, text, rel }) => (rel === 'next' || (text && NEXT.test(text))) && siteOf(href) === siteOf(url),
  )?.href
