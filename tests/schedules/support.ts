import type { RequestListener } from 'node:http'
import { json, text } from 'node:stream/consumers'
import type { ScheduleSummary } from '../../src/shared/schedules.ts'
import type { Hand, Routes } from '../support/fixtures.ts'

export const PASSWORD = 'plum-Lantern-41'
/** It comes only when it is asked for. */
export const RARELY = { interval: 86_400 }

const HTML = { 'content-type': 'text/html; charset=utf-8' }
const FORM = `<form method="post" action="/login"><label>User <input name="user"></label>
  <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`

/** A back office with a login, and a webhook's receiver at /hook. */
export class Portal {
  /** The session that is valid. */
  session = 1
  /** The passwords that were tried. */
  readonly tried: string[] = []
  readonly alerts: Record<string, unknown>[] = []

  readonly routes: Routes = {
    '/login': async (request, response) => {
      // As on many sites, each visit sets a new cookie.
      if (request.method === 'GET')
        return response.writeHead(200, { ...HTML, 'set-cookie': `token=${Math.random()}` }).end(FORM)
      const password = new URLSearchParams(await text(request)).get('password') ?? ''
      this.tried.push(password)
      if (password !== PASSWORD) return response.writeHead(200, HTML).end(`<p role="alert">Wrong password</p>${FORM}`)
      return response.writeHead(303, { location: '/', 'set-cookie': `session=${this.session}; HttpOnly` }).end()
    },
    '/': this.guarded('<h1>Orders</h1><a href="/logout">Sign out</a>'),
    '/hook': async (request, response) => {
      this.alerts.push((await json(request)) as Record<string, unknown>)
      response.end()
    },
  }

  guarded(page: string | RequestListener): RequestListener {
    return (request, response) => {
      if (!request.headers.cookie?.includes(`session=${this.session}`))
        response.writeHead(302, { location: '/login' }).end()
      else if (typeof page === 'string') response.writeHead(200, HTML).end(page)
      else page(request, response)
    }
  }
}

export const signIn = (base: string): string => `await gotoAndWait('${base}/login')
  await fillInput('label=User', 'ada'); await fillInput('label=Password', '${PASSWORD}'); await click('text=Sign in')`

export const addSchedule = async (hand: Hand, input: object, cwd?: string): Promise<string> =>
  (await hand.json<{ id: string }>(['schedule', 'add'], { input, cwd })).id

export const stateOf = (hand: Hand, id: string): Promise<ScheduleSummary> => hand.json(['schedule', 'show', id])
