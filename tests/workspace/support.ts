import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Connection } from '../../src/client/connection.ts'
import { test as base } from '../support/fixtures.ts'
import { Hand } from '../support/hand.ts'

/** A client that says it is an agent, as `hand mcp` does. */
export interface Agent {
  call(name: string, input?: object): Promise<unknown>
  run(source: string): Promise<unknown>
  connection: Connection
}

export async function connectAgent({ home }: Hand): Promise<Agent> {
  const connection = await new Hand(home).connect('agent')
  const call: Agent['call'] = (name, input = {}) => connection.request('call', { name, input })
  return { connection, call, run: (source) => call('runScript', { source }) }
}

export const helpersPath = ({ home }: Hand): string => join(home, 'workspace/helpers.js')
export const writeHelpers = (hand: Hand, source: string | Buffer): void => writeFileSync(helpersPath(hand), source)
export const helpersOnDisk = (hand: Hand): string => readFileSync(helpersPath(hand), 'utf8')

/** A workspace is shared by all Spaces, so these tests have an app apart, whose files are deleted after each. */
/* oxlint-disable no-empty-pattern */
export const test = base.extend<{ app: Hand }, { workspaceApp: Hand }>({
  workspaceApp: [
    async ({}, provide) => {
      const app = await new Hand().start()
      await provide(app)
      await app.dispose()
    },
    { scope: 'worker' },
  ],
  async app({ workspaceApp }, provide) {
    await provide(workspaceApp)
    rmSync(helpersPath(workspaceApp), { force: true })
    rmSync(join(workspaceApp.home, 'workspace/learnings'), { recursive: true, force: true })
  },
})
