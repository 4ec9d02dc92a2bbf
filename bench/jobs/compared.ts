// The jobs that every tool does.
import { PICTURED_ARTICLE } from '../pages/articles.ts'
import type { Article, Site } from '../pages/site.ts'
import { type Driver, series } from '../tools/tool.ts'
import { firstSnapshots, timeClicks, timeFills, timeOpens, timePictures, timePicturesAtRest } from './calls.ts'
import { checkProse, checkRows } from './checks.ts'
import { timeForms } from './form.ts'

/** By column. */
export type Samples = Record<string, number[]>

export interface Pages {
  site: Site
  gitea: Article[]
}

export interface Job {
  id: string
  /** The columns that stay empty if the job fails. */
  columns: string[]
  /** Every tool does this first, and then all rest for `restMs`. */
  prepare?: { restMs: number; run(driver: Driver, pages: Pages): Promise<unknown> }
  run(driver: Driver, pages: Pages): Promise<Samples>
}

const CALLS = 8
const PICTURES = 4
const FORMS = 2

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

async function tokensIn(texts: string[]): Promise<number> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base')
  return sum(texts.map((text) => countTokens(text, { disallowedSpecial: new Set() })))
}

function reading(id: string, [time, tokens]: [string, string], articlesOf: (pages: Pages) => Article[]): Job {
  return {
    id,
    columns: [time, tokens],
    async run(driver, pages) {
      const articles = articlesOf(pages)
      const snapshots = await firstSnapshots(
        driver,
        articles.map(({ url }) => url),
      )
      const texts = snapshots.map(({ text }) => text)
      for (const [index, article] of articles.entries()) checkProse(texts[index] ?? '', article)
      return {
        [time]: [sum(snapshots.map(({ ms }) => ms))],
        [tokens]: driver.hasNoText ? [] : [await tokensIn(texts)],
      }
    },
  }
}

function job(id: string, column: string, measure: (driver: Driver, site: Site) => Promise<number[]>): Job {
  return { id, columns: [column], run: async (driver, { site }) => ({ [column]: await measure(driver, site) }) }
}

async function timeTable(driver: Driver, site: Site): Promise<number[]> {
  const results = await series(driver, [{ verb: 'snapshot' }])
  // Clearing the table away must not fall into another job's time.
  await driver.open(site.visit('/small'))
  checkRows(String(results[0]?.answer))
  return results.map(({ ms }) => ms)
}

export const COMPARED_JOBS: Job[] = [
  job('open', 'Open', (driver, site) => timeOpens(driver, site, '/small', CALLS)),
  job('click', 'Click', (driver, site) => timeClicks(driver, site, '/small', CALLS)),
  job('fill', 'Fill', (driver, site) => timeFills(driver, site, '/small', CALLS)),
  job('form', 'Form', (driver, site) => timeForms(driver, site, FORMS)),
  job('batch', 'Batched form', async (driver, site) =>
    driver.fillAll ? timeForms(driver, site, 1, driver.fillAll) : [],
  ),
  reading('articles', ['Articles', 'Tokens'], ({ site }) => site.articles),
  reading('gitea', ['Gitea', 'Gitea tokens'], ({ gitea }) => gitea),
  job('picture', 'Picture', (driver, site) => timePictures(driver, site, PICTURED_ARTICLE, PICTURES)),
  job('rested', 'Picture at rest', (driver, site) => timePicturesAtRest(driver, site, PICTURED_ARTICLE, PICTURES)),
  {
    ...job('table', 'Table', timeTable),
    prepare: { restMs: 3000, run: (driver, { site }) => driver.open(site.visit('/table')) },
  },
  job('tools', 'Tool list', async (driver) => (driver.toolList ? [await tokensIn([await driver.toolList()])] : [])),
]
