import type { MarkedTool } from '../../shared/in-page/tools'

interface Testing {
  listTools(): MarkedTool[]
  executeTool(name: string, input: string): Promise<string | null>
}

/** Older Chromium lends a page's tools to agents through this. */
export const testingObject = (): Testing | undefined => Reflect.get(navigator, 'modelContextTesting')

export const toolNames = (): string[] =>
  testingObject()
    ?.listTools()
    .map(({ name }) => name) ?? []
