import i18next from 'i18next'
import { parseAddress } from '../../shared/address'

const SEPARATOR = /[\\/]/

export const fileName = (path: string): string => path.split(SEPARATOR).at(-1) ?? path

export function fileUrl(path: string): string {
  const parts = path.split(SEPARATOR).filter(Boolean).map(encodeURIComponent)
  // A Windows share, as in \\server\folder, begins with its host.
  if (path.startsWith('\\\\')) return `file://${parts.join('/')}`
  return `file:///${parts.join('/').replace(/^(\w)%3A/, '$1:')}`
}

export const isBlank = (url: string | undefined): boolean => !url || url === 'about:blank'

export function addressOrNothing(text: string): URL | undefined {
  try {
    return parseAddress(text)
  } catch {
    return undefined
  }
}

/** An address without what every address has. */
export const shortAddress = (url: string): string =>
  url.startsWith('file:') ? url.split('/').slice(-2).join('/') : url.replace(/^https?:\/\/|\/$/g, '')

export const pageName = ({ title, url }: { title: string; url: string }): string =>
  isBlank(url) ? i18next.t('live.blankTab') : title || shortAddress(url)

/** Making a format takes far longer than using it, and lists use one for each row. */
function forEachLanguage<Format>(make: (language: string) => Format): () => Format {
  const made: Record<string, Format> = {}
  return () => (made[i18next.language] ??= make(i18next.language))
}

const dayFormat = forEachLanguage((language) => new Intl.DateTimeFormat(language, { month: 'short', day: 'numeric' }))
const spanFormat = forEachLanguage((language) => new Intl.RelativeTimeFormat(language, { style: 'short' }))
const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' })

export const clockTime = (time: number): string => CLOCK.format(time)

/** The time alone for today. */
export function dayAndTime(when: number | string): string {
  const time = new Date(when).getTime()
  const isToday = new Date(time).toDateString() === new Date().toDateString()
  const day = isToday ? '' : `${dayFormat().format(time)} `
  return day + clockTime(time).slice(0, -3)
}

const SPANS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

export function relativeTime(time: number, now = Date.now()): string {
  const [unit, ms] = SPANS.find(([, span]) => Math.abs(time - now) >= span) ?? ['second', 1000]
  if (unit === 'second' && time <= now) return i18next.t('common.justNow')
  return spanFormat().format(Math.round((time - now) / ms), unit)
}

const inUnit = (value: number, unit: string): string =>
  value.toLocaleString(i18next.language, { style: 'unit', unit, maximumFractionDigits: 1 })

export const duration = (ms: number): string =>
  ms < 90_000 ? inUnit(Math.max(ms, 100) / 1000, 'second') : inUnit(ms / 60_000, 'minute')

export const size = (bytes: number): string =>
  bytes < 1e6 ? inUnit(bytes / 1e3, 'kilobyte') : inUnit(bytes / 1e6, 'megabyte')
