import { DEFAULT_TIMEOUT } from '../../../shared/commands/define'
import { isRecord, isText } from '../../../shared/dotted-paths'
import { HandError } from '../../../shared/errors'
import { atField } from './field-errors'
import type { TemplateWork } from './job'
import { checkSignedIn, checkStatus, openPage } from './soundness'
import type { Visit } from './visit'

/** Content can also come by ways that show no sign, so a list that is still empty is given this long. */
const EMPTY_PATIENCE_MS = 3000

const LOADING = /^(?:loading|please wait|正在加载|(?:数据)?加载中)[^.…]{0,12}(?:\.\.\.|…)$/i

/** A list that says nothing but "Loading…", or is a skeleton of empty cells, has yet to come. */
function isStandIn(list: unknown[]): boolean {
  const cells = list.flatMap((item) => (isRecord(item) ? Object.values(item) : item))
  const texts = cells.filter(isText)
  return texts.length > 0 && texts.every((text) => text === '' || LOADING.test(text))
}

/** Reads lists again and again until they have stopped changing. */
export async function readWhenComplete<Item>(
  visit: Visit,
  read: () => Promise<Item[][]>,
  { askedFor, mayBeEmpty = false }: { askedFor?: string; mayBeEmpty?: boolean },
): Promise<Item[][]> {
  const { traffic, quiet, isAtRest, sparing } = await visit.watch()
  const readAgain = sparing(read)
  using deadline = visit.deadline(4 * visit.navigationSeconds)
  deadline.waitingFor('the list to stop growing')
  let checkedAt: number | undefined
  return await deadline.retry(async () => {
    const startedAt = performance.now()
    const { stirs } = quiet
    const lists = (await readAgain()).map((list) => (isStandIn(list) ? [] : list))
    const sizes = lists.map((list) => list.length)
    if (!(await isAtRest({ content: JSON.stringify(lists), extent: [traffic.navigations, ...sizes].join() }))) {
      // A long list is not read more than half of the time.
      if (stirs > 0 && quiet.stirs > stirs) await deadline.sleep(performance.now() - startedAt)
      return undefined
    }
    const isMissing = sizes.every((size) => size === 0)
    const patienceMs = isMissing && !mayBeEmpty ? DEFAULT_TIMEOUT * 1000 : EMPTY_PATIENCE_MS
    const isFinal = !sizes.includes(0) || quiet.steadyMs >= patienceMs
    if (isFinal || checkedAt !== traffic.navigations) {
      checkedAt = traffic.navigations
      await checkStatus(visit)
      // A box for signing in may stand beside content that is yet to come.
      if (askedFor) await checkSignedIn(visit, { askedFor, isMissing: isMissing && isFinal })
    }
    if (isFinal && traffic.busy) visit.warn('The page was still waiting for its server, so more may have been coming.')
    return isFinal ? lists : undefined
  })
}

export const nothingMatches = (selectors: string[], field: string): HandError =>
  new HandError('element_not_found', `Nothing visible matched ${selectors.join(' or ')} in ${DEFAULT_TIMEOUT} s.`, {
    field,
    target: selectors[0],
    remedy: 'Check the selector against the page, or pick the element again.',
  })

/** The texts of all that each selector matches, once they have come. */
export async function readTexts(visit: Visit, selectors: string[], askedFor: string) {
  const textsOf = async (itemSelector: string, index: number): Promise<string[]> => {
    const rows = await atField(`selectors.${index}`, () =>
      visit.peek('extractList', { itemSelector, fields: { text: '' } }),
    )
    const texts = rows.map(({ text }) => text ?? '')
    // Elements that are all empty are waiting to be filled.
    return texts.some(Boolean) ? texts : []
  }
  const lists = await readWhenComplete(visit, () => Promise.all(selectors.map(textsOf)), { askedFor })
  const unmatched = selectors.filter((_selector, index) => lists[index]?.length === 0)
  if (unmatched.length === selectors.length) throw nothingMatches(selectors, 'selectors.0')
  for (const selector of unmatched) visit.warn(`No text matched ${selector}.`)
  visit.did('readText', selectors.join(', '))
  return Object.fromEntries(selectors.map((selector, index) => [selector, lists[index]]))
}

export const scrapeText: TemplateWork<'scrape_text'> = async ({ url, selectors }, { visit }) => {
  const askedFor = await openPage(visit, url)
  visit.progress('Reading the text', 50)
  return { texts: await readTexts(visit, selectors, askedFor) }
}

export const scrapeList: TemplateWork<'scrape_list'> = async ({ url, itemSelector, fieldMappings }, { visit }) => {
  const askedFor = await openPage(visit, url)
  visit.progress('Reading the list', 50)
  const read = async () => [await visit.peek('extractList', { itemSelector, fields: fieldMappings })]
  const [rows = []] = await readWhenComplete(visit, read, { askedFor })
  if (rows.length === 0) {
    const [standIns = []] = await read()
    if (standIns.length === 0) throw nothingMatches([itemSelector], 'itemSelector')
    throw new HandError(
      'element_not_found',
      `${standIns.length} items matched, but they stayed empty for ${DEFAULT_TIMEOUT} s.`,
      {
        field: 'fieldMappings',
        remedy: 'Check the columns against the page. One that reads a picture or a link needs @src or @href.',
      },
    )
  }
  const unmatched = Object.keys(fieldMappings).filter((column) => rows.every((row) => row[column] === null))
  if (unmatched.length === Object.keys(fieldMappings).length) {
    await checkSignedIn(visit, { askedFor, isMissing: true })
    throw new HandError(
      'element_not_found',
      `${rows.length} items matched, but no column matched inside any of them.`,
      {
        field: 'fieldMappings',
        remedy: "A column's selector looks inside one item. Check it, or pick the element again.",
      },
    )
  }
  for (const column of unmatched) visit.warn(`No item has anything for the column ${column}.`)
  visit.did('extractList', itemSelector)
  return { rows }
}
