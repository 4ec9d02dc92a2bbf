import { addressParser } from 'postal-mime'
import { z } from 'zod'
import { decoded } from '../../../shared/escapes'
import type { Line } from '../../../shared/in-page/reader'

const CANDIDATE = /(?<![\w.%+*@-]|\w')\w[\w.%+'-]{0,63}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}/gi
const FILE_NAME = /\.(?:png|jpe?g|gif|webp|svg|avif|css|js|pdf)$/
const UNREAD = /^(?:no-?reply|do-?not-?reply|mailer-daemon)@|no-?spam|remove-?(?:this|me)|spam-?trap|honeypot/
const PATTERN =
  /^(?:you|your[._-]?(?:name|e?mail|address)|first[._-]?(?:name)?[._-]last[._-]?(?:name)?|firstname|name|xx+)@|@your-?(?:company|domain|site|email)\./
const SAMPLE =
  /^(?:user(?:name)?|e?mail|example|someone|test|me|j(?:ohn|ane)(?:[._]?(?:doe|smith))?)@(?:example|domain|company|email)\.\w+$/

const bracketed = (word: string): string => String.raw` ?[[({<【] ?(?:${word}) ?[\])}>】] ?`
const AT = new RegExp(bracketed('at|@'), 'gi')
const DOT = new RegExp(bracketed(String.raw`dot|\.|点`), 'gi')
const SPELLED = /([\w.+-]{1,64})( at |@| @ )((?:[\w-]{1,63}(?: dot |\.)){1,5}[a-z]{2,20})\b/gi
const MAILBOX = /^(?:info|sales|hello|contact|office|support|press|admin|enquiries|inquiries|orders|hr|jobs)$/i
const INTRODUCED = /(?:^|:|\b(?:e-?mail|mail|write to|contact|reach|at|to|is)|邮箱|邮件) ?$/i
const NO_MAILBOX = /^(?:us|me|him|her|them|it|online|available|website|site|look|more|found|now|today)$/i
const SAYS_HASH = /#.{0,12}@|@.{0,12}#/

/** Undoes what a site does to keep an address from robots, where a person could have no doubt about it. */
function unveiled(line: string): string {
  const text = line
    .replaceAll(AT, '@')
    .replaceAll(DOT, '.')
    .replaceAll(SPELLED, (whole, local: string, at: string, domain: string, index: number, all: string) => {
      // "Find us at acme.com" is no address.
      const isMeant =
        at === ' AT ' || (/ dot /i.test(domain) && (MAILBOX.test(local) || INTRODUCED.test(all.slice(0, index))))
      const isAddress = at.includes('@') ? at === '@' || !NO_MAILBOX.test(local) : isMeant && !NO_MAILBOX.test(local)
      return isAddress ? `${local}@${domain.replaceAll(/ dot /gi, '.')}` : whole
    })
  return SAYS_HASH.test(text) ? text.replaceAll(/(?<=\w)#(?=[\w-]+\.\w)/g, '@') : text
}

const isReal = (address: string): boolean =>
  z.email().safeParse(address).success && ![FILE_NAME, UNREAD, PATTERN, SAMPLE].some((kind) => kind.test(address))

function candidatesIn(text: string): string[] {
  if (!/@|\bat\b/i.test(text.normalize('NFKC'))) return []
  // The user in an address such as https://user@host/ is no mailbox.
  const plain = unveiled(text.normalize('NFKC').replaceAll(/\b\w{1,10}:\/\/[!-~]+/g, ' '))
  return plain.match(CANDIDATE)?.map((address) => address.toLowerCase()) ?? []
}

export const domainOf = (email: string): string => email.replace(/.*@/, '')

export const emailsInText = (text: string): string[] => candidatesIn(text).filter(isReal)

export function emailsIn({ text, links }: Pick<Line, 'text' | 'links'>): string[] {
  // Where a link shows one address and leads to another, the one that is shown is the published one.
  const linked = links
    .filter((link) => /^mailto:/i.test(link.href) && candidatesIn(link.text).length === 0)
    .flatMap(({ href }) => addressParser(decoded(href.replaceAll(/^mailto:|\?.*/gi, '')), { flatten: true }))
    .flatMap(({ address = '' }) => emailsInText(address))
  return [...emailsInText(text), ...linked]
}
