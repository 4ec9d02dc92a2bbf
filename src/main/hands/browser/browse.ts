import type { InputFor } from '../../../shared/template-parameters'
import type { BROWSE_PARAMETERS } from '../../../shared/templates'
import type { Job } from './job'
import { readTexts } from './scraping'
import { arrive, checkStatus, openPage } from './soundness'
import { fillsInAForm, playActions, showingProgress } from './steps'

type BrowseInput = InputFor<(typeof BROWSE_PARAMETERS)[number]>

/** Opens a page, waits, plays the steps, and reads the selectors. */
export async function browse({ url, waitTime, actions, selectors = [] }: BrowseInput, job: Job) {
  const { visit, run } = job
  const player = await job.player(actions, { url })
  const askedFor = await openPage(visit, url)
  if (waitTime) {
    visit.progress('Waiting for the page', 30)
    await visit.call('wait', { seconds: waitTime })
  }
  // Reading waits for its own content, and judges the page by that.
  if (actions.length > 0 || selectors.length === 0) {
    await arrive(visit, { askedFor, takesAnyPage: fillsInAForm(actions) })
  }
  const onStep = showingProgress(job, actions)
  const values = actions.length > 0 ? await playActions(player, { visit, run, onStep }) : {}
  const { page } = await visit.page()
  const texts = selectors.length > 0 ? await readTexts(visit, selectors, actions.length > 0 ? page.url : askedFor) : {}
  return { ...(await checkStatus(visit)), values, texts }
}
