/** Relative times, such as "3 minutes ago", which change while the page does not. */

const COUNT = String.raw`(?:\d{1,4}(?:[.,]\d)?|an?|one|two|three|four|five|a few|few|several|a couple of|half an?)`
const UNIT = String.raw`(?:(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|wk|month|mo|year|yr|moment)s?|[smhdwy])\.?`
const SPAN = String.raw`(?:(?:about|almost|over|less than|around) )?(?:${COUNT} ?${UNIT}(?:,| and)? ?){0,3}${COUNT} ?${UNIT}`
/** 1月5日前 and 2027年前 are dates by which something is due. */
const SPAN_ZH = String.raw`(?:(?:大约|约|不到) ?)?(?<![\d月])(?:(?:\d{1,3}|[一二两兩三四五六七八九十半几幾数數]{1,3}) ?(?:[个個ヶか]多?月|[个個]?多?(?:秒[钟鐘]?|分[钟鐘]?|小[时時]|時間|天|日|[周週]間?|星期|年)) ?){1,4}`
const UNIT_EU =
  '(?:sekunden?|minuten?|stunden?|tag(?:en)?|wochen?|monat(?:en)?|jahr(?:en)?|secondes?|minutes?|heures?|jours?|semaines?|mois|ans?|segundos?|minutos?|horas?|d[ií]as?|semanas?|m[eê]s(?:es)?|a[ñn]os?|min|std|sek)'
const CLOCK = String.raw`(?:,? (?:at )?\d\d?:\d\d(?: ?[ap]m)?)?`
/** "Ships in 3 days" is a promise, which stands still until someone changes it. */
const NO_PROMISE = String.raw`(?<!(?:ship|deliver|arriv|dispatch|ready|stock|repl|respon|available)\w{0,8}(?: \w{1,8})? )`

const RELATIVE = [
  String.raw`\b(?:${SPAN}|moments|seconds) ago\b`,
  String.raw`\b${NO_PROMISE}in ${SPAN}(?!\w)`,
  String.raw`\b(?:just now|now|(?:today|yesterday)${CLOCK}|(?:last|this) (?:week|month|year))\b`,
  String.raw`${SPAN_ZH}(?:[以之]?前|[后後](?!发货|送达|到货))`,
  String.raw`刚刚|剛剛|刚才|たった今|[今昨前]天(?: ?\d\d?:\d\d)?|上[个個]?[周週月]|去年`,
  String.raw`\b(?:vor|il y a|hace|há) (?:\d{1,4}|\p{L}{2,8}) ${UNIT_EU}\b`,
  String.raw`\b(?:gerade eben|gestern|ayer|ontem)\b|à l['’]instant|(?:\d{1,4} )?[а-я]{3,7} назад|\d{1,4} ?(?:초|분|시간|일|주|개월|년) 전`,
].join('|')

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`
const DATE = [
  String.raw`\b(?:on )?(?:${MONTH} \d\d?|\d\d? ${MONTH})(?:,? \d{4})?\b${CLOCK}`,
  String.raw`\b(?:on )?(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./]\d\d?[./]\d{4}|\d\d-\d\d)\b${CLOCK}`,
  String.raw`(?:\d{4}年)?\d\d?月\d\d?日${CLOCK}`,
].join('|')

export const RELATIVE_TIME = new RegExp(`(${RELATIVE})`, 'giu')
const ANY_TIME = new RegExp(`(${RELATIVE}|${DATE})`, 'iu')
const IS_RELATIVE = new RegExp(`^(?:${RELATIVE})$`, 'iu')
const IS_PRESENT = /^(?:now|today|今天)$/i

/** With all relative times alike. */
export const stilled = (text: string): string => text.replace(RELATIVE_TIME, '\u{1F552}')

/** In the end a relative time becomes a date. */
export function isTick(before: string, after: string): boolean {
  if (!IS_RELATIVE.test(before)) return false
  // The day's name ticks, and the hour beside it does not.
  const [oldHour, hour] = [before, after].map((time) => /\d\d?:\d\d/.exec(time)?.[0].padStart(5, '0'))
  if (oldHour && hour && oldHour !== hour) return false
  return IS_RELATIVE.test(after) || (!IS_PRESENT.test(before) && ANY_TIME.exec(after)?.[0] === after)
}

/** The stretches of a text, of which each second one is a time. */
export const splitAtTimes = (text: string): string[] => text.split(ANY_TIME)

/** Whether two texts differ in nothing but their spacing and the ticking of relative times. */
export function isSameText(before: string, after: string): boolean {
  if (before === after) return true
  const [old = [], now = []] = [before, after].map((text) => splitAtTimes(text.replaceAll(/\s+/g, ' ')))
  return (
    old.length === now.length &&
    old.every((part, index) => part === now[index] || (index % 2 === 1 && isTick(part, now[index] ?? '')))
  )
}
