import {
  type CountryCode,
  findPhoneNumbersInText,
  isSupportedCountry,
  parsePhoneNumberFromString,
} from 'libphonenumber-js/max'
import { decoded } from '../../../shared/escapes'
import type { Line } from '../../../shared/in-page/reader'

const PHONE =
  /\b(?:tel(?:ephone|efon)?|phone|call|ring|mobile|cell|hotline|toll.free|whatsapp|switchboard)\b|\b[TPM][:.]|电话|電話|手机|热线|座机|致电|总机|联系方式|联系人/
const NOT_PHONE =
  /\b(?:(?:tele)?fax|facsimile|order(?= ?(?:no|number|id|#|:|\d))|invoice|vat|isbn|sku|ein|iban|duns|ref(?:erence)?|serial|tracking|licen[cs]e|reg(?:istration|istered)?|(?:company|part|account|model) (?:no|number)|id|qq|icp)\b|\bF[:.]|传真|傳真|订单|编号|单号|代码|账号|帐号|备案|注册号|邮编|型号|税号|执照/
const LABEL = new RegExp(`(?<phone>${PHONE.source})|${NOT_PHONE.source}`, 'gi')
const BOTH = /(?:tel|phone|电话) ?[/&、] ?(?:fax|传真)/gi
const FAX_AFTER = /^ ?\((?:fax|传真)\)/i
const LABEL_REACH = 40
const WRITTEN = /(?<![\w+])(?:0\d{1,4} ?\/ ?|[+(]{0,2})\d[\d ().-]{5,20}\d(?!\d)/g
const DATE =
  /^(?:\d{4}[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-]\d{4}|\d\d?\.\d\d ?- ?\d\d?\.\d\d|\d{4} ?- ?(?:19|20)\d\d)(?!\d)/
const NORTH_AMERICAN = /^(?:1[ .-])?\(?[2-9]\d\d\)?[ .-]?\d{3}[ .-]\d{4}(?!\d)/

export const asCountry = (code: string | undefined): CountryCode | undefined => {
  const upper = code?.toUpperCase().replace(/^UK$/, 'GB') ?? ''
  return isSupportedCountry(upper) ? upper : undefined
}

/** The country of the first number that names its own. */
export const countryOfNumbers = (text: string): CountryCode | undefined =>
  parsePhoneNumberFromString(/\+\d[\d ().-]{7,20}/.exec(text)?.[0] ?? '')?.country

/** In E.164 where the number or `country` tells how. Else as it was written, since a guessed prefix is a wrong number. */
export function tidyPhone(written: string, country: CountryCode | undefined): string | undefined {
  const text = decoded(written.replace(/^tel:(?:\/\/)?/i, ''))
    .normalize('NFKC')
    .trim()
  const digits = text.replaceAll(/\D/g, '')
  if (digits.length < 7 || digits.length > 20 || /^(\d)\1+$|^0?123456789?0?$/.test(digits)) return undefined
  const parsed = parsePhoneNumberFromString(text, country ?? (NORTH_AMERICAN.test(text) ? 'US' : undefined))
  if (parsed && (parsed.isValid() || (text.startsWith('+') && parsed.isPossible())))
    return parsed.ext ? `${parsed.number} ext. ${parsed.ext}` : parsed.number
  return digits.length <= 15 ? text : undefined
}

/** The nearest word before a number that says what it is. */
function labelOf(before: string): 'phone' | 'other' | undefined {
  const last = [
    ...before
      .replaceAll(BOTH, 'tel')
      .replaceAll(/(?<=\d) ?\((?:fax|传真)\)/gi, '')
      .slice(-LABEL_REACH)
      .matchAll(LABEL),
  ].at(-1)
  return last && (last.groups?.phone ? 'phone' : 'other')
}

/** `lead` is what stands before the line and may label it: its column's head, or a short line above. */
export function phonesIn({ text: given, links }: Line, lead: string, country: CountryCode | undefined): string[] {
  const text = `${lead} ${given}`.normalize('NFKC').replaceAll(/[‐-―]/g, '-')
  const found: string[] = []
  const refused: string[] = []
  let rest = text
  const consider = (start: number, end: number, isEvident: boolean): void => {
    const [before, written] = [text.slice(0, start), text.slice(start, end)]
    const label = FAX_AFTER.test(text.slice(end)) ? 'other' : labelOf(before)
    if (label === 'other') refused.push(written.replaceAll(/\D/g, '').slice(-7))
    else if (!DATE.test(written) && (label || isEvident)) found.push(tidyPhone(written, country) ?? '')
  }
  if (/\d{3}|(?:\d\d\D){3}/.test(text)) {
    for (const { startsAt, endsAt } of findPhoneNumbersInText(text, country ?? 'US')) {
      const written = text.slice(startsAt, endsAt)
      // A bare run of digits may be any number.
      const isEvident =
        written.includes('+') || (country ? /^\(?\d+\)?[ -]\d/.test(written) : NORTH_AMERICAN.test(written))
      consider(startsAt, endsAt, isEvident)
      rest = rest.slice(0, startsAt) + '_'.repeat(endsAt - startsAt) + rest.slice(endsAt)
    }
    for (const { 0: written, index } of rest.matchAll(WRITTEN)) {
      const isPossible = written.startsWith('+') && parsePhoneNumberFromString(written)?.isPossible()
      const followsLabel = labelOf(text.slice(Math.max(index - 20, 0), index)) !== undefined
      // In 0512-66668888/66669999 the second number lacks its area code.
      const isTail = /\d ?\/ ?$/.test(text.slice(0, index)) && /^[1-9]\d{6,7}$/.test(written)
      if (isPossible || (followsLabel && !isTail)) consider(index, index + written.length, isPossible ?? false)
    }
  }
  const isKnown = (phone: string): boolean =>
    [...found, ...refused].some(
      (other) => other && other.replaceAll(/\D/g, '').endsWith(phone.replaceAll(/\D/g, '').slice(-7)),
    )
  const dialled = links.flatMap(({ href, text: shown }) => {
    if (!/^tel:/i.test(href)) return []
    const phone = tidyPhone(href, country)
    const same = found.findIndex((other) => phone && other.replaceAll(/\D/g, '').slice(-7) === phone.slice(-7))
    // The link often has the country's prefix that the text leaves out.
    if (phone && same >= 0 && href.includes('+')) found[same] = phone
    return phone && !isKnown(phone) && labelOf(shown) !== 'other' ? phone : []
  })
  return [...found, ...dialled].filter(Boolean)
}
