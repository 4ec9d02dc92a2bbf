/** Whether a difference is the site's news, or only shows that the page did not load as it should. */
import { conditionOf, type Watch } from '../../../shared/monitors'
import { type Doubt, hasLapsed, type Observation, signedOut, type Signs } from '../read/observation'
import type { Baseline } from '../store'
import { stilled } from '../../../shared/ticking'

/** Some of the text is gone, and not only something added. */
function hasLost({ text: before }: Baseline, { text }: Observation): boolean {
  const lines = new Set(stilled(text).split('\n'))
  return (
    !before ||
    stilled(before)
      .split('\n')
      .some((line) => !lines.has(line))
  )
}

/** Someone who waits for the word "maintenance" means it. */
function isWatchedFor(watch: Watch, { kind, id }: Doubt): boolean {
  const condition = conditionOf(watch)
  const words = 'text' in condition ? condition.text.toLowerCase() : undefined
  return kind === 'outage' && words !== undefined && (id.includes(words) || words.includes(id))
}

/** Throws if the page should not be believed. A doubt that the baseline had too says nothing against it. */
export function checkBelievable(watch: Watch, seen: Observation, before: Baseline | undefined, differs: boolean): void {
  const { page, url } = seen
  const isNewForm = page.passwordField === 'main' && !before?.signs.passwordField && !page.offersSignOut
  if (before && differs && (hasLapsed(before.signs, page) || (isNewForm && hasLost(before, seen)))) {
    throw signedOut(page.signInLink || url)
  }
  const isDamning = (doubt: Doubt): boolean => {
    if (before?.signs.doubts.includes(doubt.id) || isWatchedFor(watch, doubt)) return false
    if (!before) return doubt.isGrave
    if (doubt.kind === 'outage') return differs && hasLost(before, seen)
    return differs || (doubt.isGrave && seen.rows !== undefined)
  }
  const doubt = seen.doubts.find(isDamning)
  if (doubt) throw doubt.isUnauthorized && before?.signs.offersSignOut ? signedOut(url) : doubt.error
}

/** Whether the first check lacked what has come now, so that there is nothing to compare with. */
export const wasIncomplete = ({ signs }: Baseline, { doubts }: Observation): boolean =>
  signs.unproven?.some((id) => !doubts.some((doubt) => doubt.id === id)) ?? false

export function signsOf(seen: Observation, before: Baseline | undefined, differs: boolean): Signs {
  const { passwordField, offersSignOut } = seen.page
  const doubts = seen.doubts.map(({ id }) => id)
  const unproven = before
    ? before.signs.unproven?.filter((id) => !differs && doubts.includes(id))
    : seen.doubts.filter(({ kind, bringsData }) => kind === 'loader' || bringsData).map(({ id }) => id)
  return {
    passwordField,
    offersSignOut,
    doubts,
    unproven,
    pages: seen.partial?.error ? before?.signs.pages : seen.pages,
  }
}
