import type { ArgsOf } from '../../../shared/commands/catalogue'
import type { Deadline } from '../../../shared/deadline'
import { HandError } from '../../../shared/errors'
import type { PageDocument } from '../document'
import type { Page } from '../page'
import { persist } from '../refused'
import { spell, withTarget } from '../targets'
import type { TypedPasswords } from '../typed-passwords'
import { changesBetween } from './changes'
import { pageOf } from './paging'
import { Reader } from './read'

const MAX_HEADER_FIELD = 500
const REMEMBERED_VIEWS = 4

interface Taken {
  document: PageDocument | undefined
  actions: number
  whole: string
  /** What the caller got, or has begun to page through. */
  told: string
}

/** The last snapshot of each page, for each way of looking at it. */
const taken = new WeakMap<Page, Map<string, Taken>>()

type Options = ArgsOf<'snapshotText'>

export function readPage(
  page: Page,
  { interactive, target }: Pick<Options, 'interactive' | 'target'>,
  deadline: Deadline,
): Promise<string> {
  const reader = new Reader(page, interactive, deadline)
  if (target === undefined) return persist(deadline, async () => reader.text(await page.frames.main.document()))
  return withTarget(page, target, deadline, async ({ document, locator }) => {
    const { node } = await document.ask('find', locator, { hiddenToo: false })
    return reader.text(document, node)
  })
}

async function body(page: Page, options: Options, deadline: Deadline): Promise<string> {
  const { interactive, target, diff, offset } = options
  const views = taken.get(page) ?? new Map<string, Taken>()
  taken.set(page, views)
  const view = `${interactive} ${target === undefined ? '' : spell(target)}`
  const last = views.get(view)
  const isSameDocument = (): boolean => last?.document === page.frames.main.current
  // A page that changes by itself would make the parts overlap, or leave gaps.
  if (last && offset > 0 && isSameDocument() && last.actions === page.actions) return last.told

  const whole = await readPage(page, options, deadline)
  const told = (diff && last && isSameDocument() ? changesBetween(last.whole, whole) : undefined) ?? whole
  views.delete(view)
  views.set(view, { document: page.frames.main.current, actions: page.actions, whole, told })
  for (const old of [...views.keys()].slice(0, -REMEMBERED_VIEWS)) views.delete(old)
  return told
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').slice(0, MAX_HEADER_FIELD).toWellFormed()

export async function snapshotText(
  page: Page,
  options: Options,
  passwords: TypedPasswords,
  deadline: Deadline,
): Promise<string> {
  const { offset, maxChars } = options
  const { main } = page.frames
  const [text, { title, toolNames }] = await Promise.all([
    body(page, options, deadline),
    persist(deadline, async () => (await main.document()).ask('heading')),
  ])
  if (offset > text.length) {
    throw new HandError('invalid_input', `The offset is ${offset}, and the snapshot has ${text.length} characters.`, {
      field: 'offset',
      remedy: 'Take a snapshot without an offset.',
    })
  }
  const tools = offset === 0 ? page.tools.mention(toolNames) : ''
  const header = `Page: ${oneLine(passwords.strip(page.url))}\nTitle: ${oneLine(title)}\n${tools}`
  return (header + pageOf(text, offset, maxChars === 0 ? Infinity : maxChars - header.length)).trimEnd()
}
