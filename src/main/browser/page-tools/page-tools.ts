import type { Protocol } from 'devtools-protocol'
import marksScript from '../../../page/tools/marks?script'
import type { Deadline } from '../../../shared/deadline'
import { messageOf } from '../../../shared/errors'
import { type CdpSession, roundTrip, unawaited } from '../cdp'
import type { Frame } from '../frame'
import type { Frames } from '../frames'
import { unlessGone } from '../refused'
import { testingToolsOf } from './testing-form'
import { cutOff, failed, type PageTool, replaced } from './tool'

const MAX_MENTIONED = 20
const MAX_NAME_CHARS = 64

const originOf = ({ url }: Frame): string | undefined => URL.parse(url)?.origin

/** The tools that a page registers through WebMCP. Newer Chromium announces them, and older is asked. */
export class PageTools {
  readonly #announced = new Set<PageTool>()

  constructor(private readonly frames: Frames) {
    this.#follow(frames.main.cdp)
    frames.events.on('session', (cdp) => this.#follow(cdp))
    for (const event of ['navigated', 'removed'] as const)
      frames.events.on(event, (frame) => this.#forget((tool) => tool.frame === frame))
  }

  /** The page's own come first. */
  async list(): Promise<PageTool[]> {
    const { main } = this.frames
    // Older Chromium has no rule for frames of other origins, which newer lets in only if the page says so.
    const own = this.frames.all().filter((frame) => frame !== main && originOf(frame) === originOf(main))
    const asked = await Promise.all([
      testingToolsOf(main),
      ...own.map((frame) => testingToolsOf(frame).catch(unlessGone)),
    ])
    const tools = this.#announced.size > 0 ? [...this.#announced] : asked.flatMap((found) => found ?? [])
    return tools.toSorted((a, b) => Number(b.frame === main) - Number(a.frame === main))
  }

  /** A line for the snapshot, or nothing. `asked` are the names that the agent found. */
  mention(asked: string[]): string {
    const names = [...new Set([...asked, ...Array.from(this.#announced, ({ name }) => name)])]
    if (names.length === 0) return ''
    const shown = names.slice(0, MAX_MENTIONED).map((name) => JSON.stringify(name.slice(0, MAX_NAME_CHARS)))
    const more = names.length > MAX_MENTIONED ? ` and ${names.length - MAX_MENTIONED} more` : ''
    return `Page tools, for listPageTools() and callPageTool(name, input): ${shown.join(', ')}${more}\n`
  }

  #forget(isGone: (tool: PageTool) => boolean): void {
    for (const tool of this.#announced) if (isGone(tool)) this.#announced.delete(tool)
  }

  #follow(cdp: CdpSession): void {
    const remove = ({ name, frameId }: { name: string; frameId: string }): void =>
      this.#forget((tool) => tool.name === name && tool.frame.id === frameId)
    // A page that comes back from the back-forward cache registers nothing anew.
    cdp.on('Page.frameNavigated', ({ type }) => {
      if (type === 'BackForwardCacheRestore') unawaited(cdp.send('WebMCP.disable'), cdp.send('WebMCP.enable'))
    })
    cdp.on('WebMCP.toolsRemoved', ({ tools }) => tools.forEach(remove))
    cdp.on('WebMCP.toolsAdded', ({ tools }) => {
      for (const told of tools) {
        const { name, description, inputSchema, annotations, frameId } = told
        // A page that was there before us is announced before its frames are known.
        const frame = this.frames.byId(frameId) ?? (this.frames.main.id ? undefined : this.frames.main)
        if (!frame) continue
        const readOnly = annotations?.readOnly === true && !annotations.consequential
        const call: PageTool['call'] = (input, deadline) => this.#invoke(cdp, tool, told, input, deadline)
        const tool = { name, description, inputSchema, readOnly, frame, call }
        remove(told)
        this.#announced.add(tool)
      }
    })
    unawaited(
      cdp.send('WebMCP.enable'),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: marksScript, runImmediately: true }),
    )
  }

  async #invoke(
    cdp: CdpSession,
    tool: PageTool,
    told: Protocol.WebMCP.Tool,
    input: object,
    deadline: Deadline,
  ): Promise<unknown> {
    const { name, frameId, toolId } = told
    await deadline.race(roundTrip(cdp))
    deadline.check()
    if (!this.#announced.has(tool)) throw replaced(name)
    const { promise: answered, resolve, reject } = Promise.withResolvers<Protocol.WebMCP.ToolRespondedEvent>()
    const invoking = cdp.send('WebMCP.invokeTool', { frameId, toolId, toolName: toolId ? undefined : name, input })
    invoking.catch((error: unknown) => reject(failed(name, messageOf(error))))
    deadline.onEnd(
      cdp.on('WebMCP.toolResponded', (event) =>
        unawaited(invoking.then(({ invocationId }) => invocationId === event.invocationId && resolve(event))),
      ),
      this.frames.events.on('removed', (frame) => frame === tool.frame && reject(cutOff(name))),
      () =>
        deadline.signal.aborted && unawaited(invoking.then((started) => cdp.send('WebMCP.cancelInvocation', started))),
    )
    const { status, output = null, errorText, exception } = await deadline.race(answered)
    if (status === 'Completed') return output
    throw failed(name, exception?.description?.split('\n')[0] || errorText || 'it was cancelled.')
  }
}
