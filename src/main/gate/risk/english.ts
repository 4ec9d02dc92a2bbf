// A button's name is an order, so its verb comes first. A link's is a noun, often spelled like a verb.
import { anyOf, type Language, riskFinder, type Voice } from './words'

const CLAUSE_BREAK = / (?:and|&|\+|then) |[,;:!|] |\. | [-–—] /
const LEAD = new RegExp(
  `^(?:${anyOf(`
    yes ok okay please confirm really permanently bulk batch mass force hard soft quick instantly securely now also
    schedule (?:click|tap|press|slide|swipe|hold)(?:_here)?_to i_want_to proceed_to`)} )+`,
)

/** Whatever follows these is what they act on. */
const byOrder = riskFinder(
  {
    delete: String.raw`
      delete del remove erase destroy purge wipe terminate shred
      (?:move|send)(?:_\S+){0,3}_to_(?:the_)?(?:trash|bin|recycle_bin) empty_(?:\w+_)?(?:trash|bin|spam|folder|bucket)
      (?:drop|truncate)_(?:table|database|schema|column|index|collection)s? close_(?:\w+_)?account
      clear_(?:\w+_){0,2}(?:data|history|logs?|records|messages|conversations?|chat)`,
    transfer: String.raw`send_(?:money|funds|payment|[$€£¥]) move_(?:money|funds) cash_out sell_(?:now|all|shares|\d+)`,
    publish: String.raw`go_live make_(?:\w+_){0,2}(?:public|live) push_live (?:push|release|promote)_to_prod(?:uction)? share_publicly launch_campaign`,
  },
  (verb) => `^${verb}(?![a-z])`,
)

const MANNER = String.raw`(?:$|(?=\d|[$€£¥(@])|${anyOf(`
  now all selected anyway again it this these them a an the my your to for with via from in_full today immediately`)}\b)`

/** These also begin the names of pages and columns: "Pay period", "Publish date". */
const byVerb = riskFinder(
  {
    pay: 'pay buy purchase donate charge top_up recharge repay',
    transfer: 'transfer withdraw refund wire remit disburse reimburse pay_out',
    publish: 'publish republish post repost tweet retweet deploy redeploy',
    send: 'send resend broadcast notify',
  },
  (verb) => `^${verb}(?![a-z])`,
)

/** These are nouns unless a word of their own follows. */
const byPhrase = riskFinder(
  {
    pay: String.raw`(?:order|book|renew|upgrade|bid|reorder)_now renew_(?:\w+_)?(?:subscription|plan|domain|membership|licen[cs]e)$ settle_(?:up|invoice|bill|balance) add_(?:funds|money|credit)$ (?:subscribe|upgrade|renew|book)_.*[$€£¥]`,
    delete: 'trash_(?:it|this|all|selected)',
    publish: 'comment$ add_comment$',
    send: 'email_(?:invoice|receipt|statement|quote|estimate|customer|report|to|all|selected)s?\\b(?!_(?:subject|template|setting))',
  },
  (phrase) => `^${phrase}`,
)

const FINISH = new RegExp(
  `^${anyOf(`
  confirm submit complete make place process issue authori[sz]e approve schedule execute finali[sz]e finish initiate
  capture release run request`)} `,
)

const byNoun = riskFinder(
  {
    pay: 'payment purchase order checkout booking reservation bid donation payroll pay_run subscription trade',
    delete: 'deletion removal',
    transfer: 'transfer withdrawal refund payout wire remittance',
    publish: 'post review comment publication',
    send: 'reply message',
  },
  (noun) => String.raw`^\S+ (?:\S+ ){0,2}${noun}s?(?: ${MANNER}|$)`,
)

/** What a page or a column about an act is called. */
const ABOUT = new RegExp(
  String.raw`^(?:top up|\S+) (?:\w+ )?${anyOf(`
    histor(?:y|ies) dates? times? status(?:es)? types? methods? settings? options? preferences polic(?:y|ies) logs? lists?
    details? periods? stubs? slips? rates? grades? limits? fees? reasons? rules? queue schedules? summary overview
    analytics statistics stats id number keys? frequency categor(?:y|ies) templates? guide title price center page subject processed instructions views previews returns terms calculator notes tracker`)}$`,
)
/** On a button, these are what is sent, published or paid. */
const THING = new RegExp(
  anyOf(String.raw`
    ^(?:re)?send_.*\b(?:summary|overview|notes|instructions|guide|terms|list|logs?|previews?|schedule|template|statistics|stats)$
    ^publish_.*\b(?:page|summary|notes|guide|terms|list|schedule|template|policy|price)$ ^pay_.*\bfees?$`),
)
/** What shows a link's first word to be a verb. */
const WITH_OBJECT = new RegExp(
  String.raw`^(?:re)?(?:send|publish)\b|^(?:top up|\S+)(?:$| ${MANNER}| (?:\w+ )?${anyOf(`
    invoice bill balance order payment card fund money ownership message email sms reminder invitation invite quote
    receipt campaign post article change comment reply ticket credit`)}s?\b)`,
)
const NO_ACT = new RegExp(
  `^${anyOf(String.raw`
    pay_later buy_now_pay_later purchase_(?:order|requisition|request|invoice)s? post_?(?:code|office) (?:refund|transfer)_(?:request|amount)s?
    (?:refund|transfer|charge|purchase|pay|post)_reports? notify_me resend(?:_in)?(?:_\(?\d.*)?$ wire_transfers
    (?:remove|delete)_(?:\S+_){0,2}(?:filters?|formatting|sort(?:ing)?|highlight|selection|search|conditions?)$
    (?:remove|delete)_.*from_(?:\w+_)?(?:cart|basket|bag|comparison|favou?rites|wish_?list|selection)`)}`,
)
const SIGN_IN_CODE = new RegExp(
  String.raw`^(?:re)?send\b.*\b${anyOf(`
    otp passcode (?:one_time|temporary)_password 2fa verification pin magic_link (?:sign|log)_?(?:in|on)_(?:link|email) reset_(?:link|email|instructions)
    password_reset (?:confirmation|activation)_(?:link|email) push(?:$|_to_my)
    (?<!(?:promo|coupon|discount|gift|invite|referral|qr|source|voucher)_)code`)}\b`,
)
const WISH = /^(?:pay (?:by|with|on|in|at|via|using|monthly|yearly|annually)|send (?:me|us)|wire transfer|notify)\b/

function ofClause(clause: string, voice: Voice): ReturnType<Language['ofName']> {
  const order = clause.replace(LEAD, '')
  if (NO_ACT.test(order) || SIGN_IN_CODE.test(order) || (voice === 'choice' && WISH.test(order))) return undefined
  if (/^send\b/.test(order) && order.endsWith(' details')) return 'send'
  const isAbout = ABOUT.test(order) && !(voice === 'button' && THING.test(order))
  const isPage = isAbout || (voice === 'link' && !WITH_OBJECT.test(order))
  return (
    byOrder(order) ??
    (FINISH.test(clause) ? byNoun(clause) : undefined) ??
    byPhrase(order) ??
    (isPage ? undefined : byVerb(order))
  )
}

const inQuestion = riskFinder(
  {
    pay: 'pay be_charged charge purchase buy place_(?:\\w+_)?order payment_of (?:confirm|make|submit)_(?:\\w+_)?payment',
    delete: 'delet(?:e|ed|ing|ion) remov(?:e|ed|ing) erased? destroy(?:ed)? purged? wiped?',
    transfer: 'transfer(?:red)? withdrawn? refund(?:ed)?',
    publish: 'publish be_published post_(?:this|it|to|now) deploy go_live',
    send: '(?:re)?send be_sent',
  },
  (word) =>
    String.raw`(?<!(?:\bnot|n't|\bwithout|\bnever|\bbeen|\bwas|\bwere|successfully|\bcancel)(?: be| the| this)? )\b${word}\b(?! successfully)`,
)

export const english: Language = {
  ofName(name, voice) {
    if (/^(?:how|why|what|when|who|where|can|should)\b/.test(name)) return undefined
    const clauses = name.replaceAll(/[_-](?=[a-z])/g, ' ').split(CLAUSE_BREAK)
    return clauses
      .values()
      .map((clause) => ofClause(clause, voice))
      .find(Boolean)
  },
  ofQuestion: (question) =>
    SIGN_IN_CODE.test(question.replace(/^.*?\b(?=(?:re)?send\b)/, '')) ? undefined : inQuestion(question),
  assent: /^(?:yes\b.*|ok(?:ay)?|confirm|continue|proceed|submit|sure|i'?m sure|i am sure|do it)$/,
}
