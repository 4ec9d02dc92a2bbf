import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import { articles } from './articles.ts'
import { CONTROLS } from './controls.ts'
import { formPage, thanksPage } from './form.ts'
import { htmlPage, proseOf } from './html.ts'
import { stylesheet } from './stylesheet.ts'
import { tablePage } from './table.ts'

/** A page whose snapshot must hold at least `share` of the stretches in `prose`. */
export interface Article {
  url: string
  prose: string[]
  share: number
}

export interface Site {
  articles: Article[]
  /** An address of the page that no cache has seen. A page's {VISIT} is replaced by the address's query. */
  visit(path: string): string
  wasServed(url: string): boolean
  postedTo(url: string): Record<string, string> | undefined
  close(): void
}

export const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 22 15"><path fill="#bcd" d="M0 0h22v15H0z"/>
  <path fill="#576" d="M0 15 7 5l5 6 4-3 6 7z"/></svg>`
const SMALL = htmlPage(
  'Notes',
  `${CONTROLS}<h1>Notes</h1><p>This is {VISIT} of a small page.</p><a href="/form">Order</a>`,
)
const TYPES: Record<string, string> = {
  '': 'text/html',
  '.html': 'text/html',
  '.htm': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
}
// Saved pages name other hosts, from which no tool may load anything.
const POLICY = `default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:`
// Some paragraphs of a real page are hidden.
const SAVED_SHARE = 0.7

function savedFiles(folder: string): Record<string, Buffer> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = entries.map((entry) => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map((path) => [`/saved/${relative(folder, path)}`, readFileSync(path)]))
}

/** Serves the pages on loopback. The HTML files in `savedFolder` take the place of the four articles. */
export async function serveSite(savedFolder?: string): Promise<Site> {
  const own = articles()
  const saved = savedFolder ? savedFiles(savedFolder) : {}
  const savedPages = Object.entries(saved).filter(([path]) => /^\/saved\/[^/]+\.html?$/.test(path))
  if (savedFolder && savedPages.length === 0) throw new Error(`${savedFolder} holds no .html file.`)
  const files: Record<string, string | Buffer> = {
    ...own,
    ...saved,
    '/small': SMALL,
    '/form': formPage,
    '/table': tablePage(),
    '/site.css': stylesheet(),
    '/picture.svg': PICTURE,
  }
  const address = (path: string): string => new URL(path.split('/').map(encodeURIComponent).join('/'), base).href
  const served = new Set<string>()
  const posts = new Map<string, Record<string, string>>()

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', base)
    const isPost = request.method === 'POST'
    if (isPost) posts.set(url.href, Object.fromEntries(new URLSearchParams(await text(request))))
    const body = isPost ? thanksPage : files[decodeURIComponent(url.pathname)]
    served.add(url.href)
    response.writeHead(body ? 200 : 404, {
      'content-type': TYPES[extname(url.pathname)] ?? 'application/octet-stream',
      'content-security-policy': POLICY,
      'x-dns-prefetch-control': 'off',
      'cache-control': url.search ? 'no-store' : 'max-age=3600',
    })
    response.end(typeof body === 'string' ? body.replace('{VISIT}', url.search.slice(1)) : body)
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  let visits = 0
  return {
    articles: (savedFolder ? savedPages : Object.entries(own)).map(([path, html]) => ({
      url: address(path),
      prose: proseOf(html.toString()),
      share: savedFolder ? SAVED_SHARE : 1,
    })),
    visit: (path) => `${address(path)}?visit-${++visits}`,
    wasServed: (url) => served.has(url),
    postedTo: (url) => posts.get(url),
    close: () => server.close().closeAllConnections(),
  }
}
