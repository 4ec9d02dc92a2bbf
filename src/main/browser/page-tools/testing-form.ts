// Older Chromium: pages use `navigator.modelContext`, and agents `navigator.modelContextTesting`.
import testingScript from '../../../page/tools/testing?script'
import { HandError } from '../../../shared/errors'
import type { MarkedTool, ToolOutcome } from '../../../shared/in-page/tools'
import type { Frame } from '../frame'
import { DocumentGone } from '../refused'
import { cutOff, dataOf, failed, type PageTool, replaced } from './tool'

export async function testingToolsOf(frame: Frame): Promise<PageTool[]> {
  const document = await frame.document()
  const tools = await document.evaluate<MarkedTool[]>(`(${testingScript}).list()`)
  return tools.map((tool) => {
    const { name, description, inputSchema, readOnly = false } = tool
    const call: PageTool['call'] = async (input, deadline) => {
      if (document.gone) throw replaced(name)
      const given = [JSON.stringify(tool), JSON.stringify(JSON.stringify(input))].join()
      const calling = document.evaluate<ToolOutcome>(`(${testingScript}).call(${given})`)
      const outcome = await deadline.race(calling).catch((error: unknown) => {
        throw error instanceof DocumentGone ? cutOff(name) : error
      })
      if ('replaced' in outcome) throw replaced(name)
      if ('needsPress' in outcome) {
        throw new HandError('not_actionable', `The tool "${name}" is a form that leaves its sending to the person.`, {
          remedy: 'Fill in its fields with fillInput, and click its button.',
        })
      }
      if ('error' in outcome) throw failed(name, outcome.error)
      return dataOf(outcome.output)
    }
    return { name, description, inputSchema: inputSchema ? dataOf(inputSchema) : undefined, readOnly, frame, call }
  })
}
