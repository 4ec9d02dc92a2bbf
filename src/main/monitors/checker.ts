import { readFile } from 'node:fs/promises'
import { keyColumns, type Watch } from '../../shared/monitors'
import type { CallContext } from '../commands/call'
import type { Redactor } from '../gate/redactor'
import type { Calendar } from '../hands/browser/browsing'
import { keyOf } from './compare/rows'
import { checkBelievable, signsOf, wasIncomplete } from './compare/soundness'
import { judge, type Verdict } from './compare/verdict'
import type { PictureFiles } from './picture-files'
import type { Observation } from './read/observation'
import type { Observer } from './read/observer'
import type { Baseline, Result } from './store'
import { summaryOf } from './wording'

export interface Checked {
  result: Omit<Result, 'at'>
  baseline: Baseline
}

export interface Subject {
  id: string
  watch: Watch
  before: Baseline | undefined
  calendar: Calendar
}

/** One check, from loading the page to what it found. It throws if the page is not sound, and stores nothing. */
export class Checker {
  constructor(
    private readonly observer: Observer,
    private readonly pictures: PictureFiles,
    private readonly redactor: Redactor,
  ) {}

  async check(context: CallContext, subject: Subject): Promise<Checked> {
    const { id, watch } = subject
    let { before } = subject
    let seen = await this.#observe(context, subject)
    const old = before?.picture && seen.picture ? await readFile(before.picture).catch(() => undefined) : undefined
    if (seen.picture && !old) before = undefined
    const compared =
      old &&
      seen.picture &&
      (await (await import('../files/picture-difference.electron')).comparePictures(old, seen.picture))

    let verdict = weigh(watch, seen, before, compared?.percent)
    if (before && verdict.differs && wasIncomplete(before, seen)) {
      before = undefined
      verdict = weigh(watch, seen, before)
    }
    // A row can slip past a scan, from a page that is yet to be read to one that has been.
    if (verdict.findings.removed?.length && Math.max(seen.pages ?? 1, before?.signs.pages ?? 1) > 1) {
      seen = withRowsOf(seen, await this.#observe(context, subject), watch)
      verdict = weigh(watch, seen, before)
    }
    const { differs, alerted, findings, known } = verdict
    const { partial } = seen
    if (partial?.error && (!before || !differs)) throw partial.error

    const picture = seen.picture && (differs || !before) ? await this.pictures.add(id, seen.picture) : before?.picture
    const difference = differs && compared ? await this.pictures.add(id, compared.draw()) : undefined
    if (difference) await this.pictures.prune(id, picture)
    const pictures =
      difference && picture && before?.picture ? { before: before.picture, after: picture, difference } : undefined
    const status = before ? (differs ? 'changed' : 'unchanged') : 'baseline'
    const summary = differs || alerted ? summaryOf(findings, before?.value) : undefined
    return {
      result: { status, alerted, ...findings, pictures, partial: partial?.reason, summary },
      baseline: { ...known, picture, signs: signsOf(seen, before, differs) },
    }
  }

  async #observe(context: CallContext, { watch, before, calendar }: Subject): Promise<Observation> {
    const seen = await this.observer.observe(context, watch, { ...calendar, signs: before?.signs })
    if (this.redactor.isEmpty) return seen
    // A page may show a secret, which must reach neither the baseline nor an alert.
    const { text, rows } = seen
    return { ...seen, ...(this.redactor.data({ text, rows }) as Pick<Observation, 'text' | 'rows'>) }
  }
}

/** A page that can't be judged is likelier to be unsound than to have lost its number. */
function weigh(watch: Watch, seen: Observation, before: Baseline | undefined, percent?: number): Verdict {
  let verdict: Verdict | undefined
  try {
    verdict = judge(watch, seen, before, percent)
    return verdict
  } finally {
    checkBelievable(watch, seen, before, verdict?.differs ?? true)
  }
}

/** The second scan, with the rows that only the first one saw. */
function withRowsOf(first: Observation, second: Observation, { list }: Watch): Observation {
  const columns = list ? keyColumns(list) : []
  const keys = new Set(second.rows?.map(({ cells }) => keyOf(cells, columns)))
  const others = first.rows?.filter(({ cells }) => !keys.has(keyOf(cells, columns))) ?? []
  return { ...second, rows: [...(second.rows ?? []), ...others] }
}
