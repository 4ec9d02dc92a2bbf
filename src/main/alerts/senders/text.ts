/** An alert as plain text that fits a service, and in which a page's words can do nothing. */
import type { RaisedAlert } from '../../../shared/alerts'

const SIGNATURE = 'Browser Hand'
const TITLE_BYTES = 400
const URL_BYTES = 1000
const ZERO_WIDTH_SPACE = '\u200b'

/** Never less than its size in UTF-8, so it serves limits on a field and on a whole body alike. */
const bytesInJson = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2

export function cut(text: string, bytes: number): string {
  const head = text.slice(0, bytes + 1).toWellFormed()
  if (bytesInJson(head) <= bytes) return head
  let room = bytes - bytesInJson('…')
  let kept = ''
  for (const character of head) {
    room -= bytesInJson(character)
    if (room < 0) break
    kept += character
  }
  return `${kept}…`
}

export const oneLine = (text: string): string => cut(text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim(), TITLE_BYTES)

/** Chats read `<at …>`, `<@id>`, `@all` and `[text](url)` even in plain text. An e-mail address stays whole. */
export const inert = (text: string): string =>
  text
    .replaceAll(/<(?=[a-z@!#/])/gi, '＜')
    .replaceAll(/(?<![a-z\d])@/gi, `@${ZERO_WIDTH_SPACE}`)
    .replaceAll('](', `]${ZERO_WIDTH_SPACE}(`)

/** The alert's address, if it is one that a click may open. */
export function linkOf({ url = '' }: RaisedAlert): string | undefined {
  const link = URL.parse(url)
  if (!link || !/^https?:$/.test(link.protocol)) return undefined
  link.username = link.password = ''
  return link.href.length <= URL_BYTES ? link.href.replaceAll('](', '%5D(') : undefined
}

/** The whole of a chat message. Its last line serves a robot that needs a keyword, and shows a repeat. */
export function chatText(alert: RaisedAlert, bytes: number): string {
  const end = `\n${[linkOf(alert), `${SIGNATURE} · ${alert.id.slice(0, 8)}`].filter(Boolean).join('\n')}`
  return cut(inert(`${oneLine(alert.title)}\n${alert.text}`.trim()), bytes - bytesInJson(end)) + end
}
