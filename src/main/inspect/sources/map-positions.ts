import type { TraceMap } from '@jridgewell/trace-mapping'
import type { Deadline } from '../../../shared/deadline'
import { decoded } from '../../../shared/escapes'
import { placeText, type StackFrame } from '../../../shared/stack'
import type { Page } from '../../browser/page'
import type { Space } from '../../browser/space'
import { declarationOf } from './declarations'
import { excerptOf } from './excerpt'
import { liveScripts, type Script } from './live-scripts'
import type { Position } from './stack-text'

const MAX_FILE_BYTES = 64 * 2 ** 20
/** A page or a server that takes longer leaves its frames as they are, and the rest is still told. */
const PAGE_PATIENCE_MS = 1500
const FETCH_PATIENCE_MS = 5000
const MAX_DOWNLOADING_MS = 60_000
const MAP_COMMENT = /(?:\/\/|\/\*)[#@] ?sourceMappingURL=([^\s'"`*]+)\s*(?:\*\/\s*)?(?:\/\/[#@][^\n]*\s*)?$/
const SCRIPT_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte)(?:$|[?#])/i
const DEPENDENCY = /[/\\]node_modules[/\\]|^node_modules\//

export interface MappedFrame extends StackFrame {
  /** A few numbered lines around it. */
  excerpt?: string
}

/** Where code ran. A tab is one. */
export interface Origin {
  space: Space
  page: Page | undefined
  /** The addresses that it has loaded as scripts, whatever they look like. */
  scriptUrls?: ReadonlySet<string>
}

interface Fetched {
  url: string
  text: string
  headers: Record<string, string>
}

const isOnTheWeb = (url: string): boolean => /^https?:\/\//i.test(url)

/** A source's address as its author would write it. */
function fileOf(source: string): string {
  const path = /^file:\/\/(?:\/(?=[a-z]:))?(.*)/i.exec(source)?.[1]
  if (path === undefined) return source.replace(/^(?:webpack|turbopack):\/\/[^/]*\/(?:\.\/|\[project\]\/)?/, '')
  return decoded(path)
}

function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make()
  known.set(key, value)
  return value
}

/** Finds scripts, maps and sources, each once. It asks only the web, as the Space, and reads no file. */
class Finder {
  readonly #fetched = new Map<string, Promise<Fetched | undefined>>()
  readonly #scripts = new Map<string, Promise<Script | undefined>>()
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>()
  #lastDownload: Promise<unknown> = Promise.resolve()
  /** Half of the command's time is for downloads. */
  readonly #timeUp: AbortSignal

  constructor(
    private readonly space: Space,
    private readonly deadline: Deadline,
    private readonly scriptUrls?: ReadonlySet<string>,
  ) {
    this.#timeUp = AbortSignal.timeout(Math.floor(Math.min(MAX_DOWNLOADING_MS, deadline.remainingMs / 2)))
  }

  fetch(url: string): Promise<Fetched | undefined> {
    return once(this.#fetched, url, () => {
      // Another Chromium would open a page for each download that runs beside the others.
      const turn = this.space.browser === 'embedded' ? Promise.resolve() : this.#lastDownload
      const download = turn.then(() => this.#download(url)).catch(() => undefined)
      this.#lastDownload = download
      return download
    })
  }

  /** For a script that its page no longer has. To ask again for a document could do something, so none is. */
  script(url: string): Promise<Script | undefined> {
    return once(this.#scripts, url, async () => {
      const fetched = this.#isScript(url) ? await this.fetch(url) : undefined
      if (!fetched) return undefined
      const { text, headers } = fetched
      const comment = MAP_COMMENT.exec(text.slice(Math.max(0, text.lastIndexOf('sourceMappingURL=') - 4)))?.[1]
      const mapUrl = headers.sourcemap ?? headers['x-sourcemap'] ?? comment
      return { url, text, mapUrl, start: { line: 0, column: 0 } }
    })
  }

  /** The one that the script names, or else the one beside it. */
  async map(scriptUrl: string, named: string | undefined): Promise<TraceMap | undefined> {
    const at = async (base: string) =>
      (named ? await this.#mapAt(named, base) : undefined) ?? this.#mapAt(besideOf(base), base)
    const found = await at(scriptUrl)
    if (found || !named || !this.#isScript(scriptUrl)) return found
    // The page knows a script by the address that it asked for, which may have led elsewhere.
    const landed = (await this.fetch(scriptUrl))?.url
    return landed ? at(landed) : undefined
  }

  #isScript(url: string): boolean {
    return SCRIPT_FILE.test(url) || this.scriptUrls?.has(url) === true
  }

  async #mapAt(link: string | undefined, scriptUrl: string): Promise<TraceMap | undefined> {
    const url = link && (URL.parse(link, scriptUrl) ?? URL.parse(link))?.href
    if (!url) return undefined
    return once(this.#maps, url, async () => {
      const fetched = await this.fetch(url)
      const { parseMap } = await import('./original')
      return fetched && parseMap(fetched.text, url.startsWith('data:') ? scriptUrl : fetched.url)
    })
  }

  async #download(url: string): Promise<Fetched | undefined> {
    if (url.startsWith('data:')) return { url, text: await (await fetch(url)).text(), headers: {} }
    if (!isOnTheWeb(url)) return undefined
    const { backend } = await this.space.storage()
    const patience = AbortSignal.timeout(FETCH_PATIENCE_MS)
    const response = await backend.get(url, { signal: AbortSignal.any([this.deadline.signal, this.#timeUp, patience]) })
    const chunks: Uint8Array[] = []
    let size = 0
    for await (const chunk of response.body) {
      if ((size += chunk.length) > MAX_FILE_BYTES) return undefined
      chunks.push(chunk)
    }
    // A refusal is read to its end too, so that its page can serve the next download.
    if (response.status !== 200) return undefined
    return { url: response.url, text: new TextDecoder().decode(Buffer.concat(chunks)), headers: response.headers }
  }
}

/** Where a build that keeps its maps unlinked has them. */
function besideOf(scriptUrl: string): string | undefined {
  const url = URL.parse(scriptUrl)
  return url && isOnTheWeb(scriptUrl) && /\.[cm]?js$/i.test(url.pathname)
    ? `${url.origin}${url.pathname}.map`
    : undefined
}

async function mapOne(finder: Finder, position: Position, live?: Script): Promise<MappedFrame> {
  const { url, line, column, name = '', mapUrl, declares } = position
  const script = mapUrl ? undefined : (live ?? (await finder.script(url)))
  const map = await finder.map(url, mapUrl ?? script?.mapUrl)
  const original = map && (await import('./original')).originalOf(map, position, script)
  const asItRan = { file: url, line, column, name }
  if (!original) {
    const excerpt = script && excerptOf(script.text, line, column, script.start.line + 1)
    return { ...asItRan, library: DEPENDENCY.test(url) || undefined, excerpt }
  }
  const library = original.isIgnored || DEPENDENCY.test(original.source) || undefined
  const isElsewhere = !library && original.source !== url
  const content = original.content ?? (isElsewhere ? await sourceText(finder, original.source) : undefined)
  const place = (declares && content && declarationOf(content, declares, original.line)) || original
  return {
    file: fileOf(original.source),
    line: place.line,
    column: place.column,
    name: original.name ?? name,
    generated: placeText(asItRan),
    library,
    excerpt: content && excerptOf(content, place.line, place.column),
  }
}

/** A dev server may answer with its one page, or with the compiled file. */
async function sourceText(finder: Finder, url: string): Promise<string | undefined> {
  const { text, headers } = (await finder.fetch(url)) ?? {}
  return headers?.['content-type']?.includes('html') || text?.includes('sourceMappingURL=') ? undefined : text
}

/** Each position in its original source, in order. One that has no map stays as it is. */
export async function mapPositions(
  { space, page, scriptUrls }: Origin,
  positions: readonly Position[],
  deadline: Deadline,
): Promise<MappedFrame[]> {
  if (positions.length === 0) return []
  const sessions = page && !page.dialog && !page.crashed ? page.frames.sessions() : []
  const found = await Promise.all(sessions.map((cdp) => deadline.within(PAGE_PATIENCE_MS, liveScripts(cdp, positions))))
  const finder = new Finder(space, deadline, scriptUrls)
  const liveAt = (index: number): Script | undefined => found.find((scripts) => scripts?.[index])?.[index]
  const mapping = new Map<string, Promise<MappedFrame>>()
  const frames = positions.map((position, index) =>
    once(mapping, JSON.stringify(position), () => mapOne(finder, position, liveAt(index))),
  )
  return deadline.race(Promise.all(frames))
}
