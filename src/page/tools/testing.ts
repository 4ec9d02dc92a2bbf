// Runs in our isolated world, where the page can't change what the browser's testing object does.
import { type MarkedTool, TOOL_MARKS, type ToolMark, type ToolOutcome } from '../../shared/in-page/tools'
import { testingObject } from './testing-object'

const testing = testingObject()

function readMarks(): Map<string, ToolMark> {
  let marks = new Map<string, ToolMark>()
  const hear = (event: Event): void => void (marks = new Map(JSON.parse((event as CustomEvent<string>).detail)))
  addEventListener(TOOL_MARKS.answer, hear)
  dispatchEvent(new Event(TOOL_MARKS.ask))
  removeEventListener(TOOL_MARKS.answer, hear)
  return marks
}

export function list(): MarkedTool[] {
  const marks = readMarks()
  return (testing?.listTools() ?? []).map((tool) => {
    const { readOnly, serial } = marks.get(tool.name) ?? {}
    return { ...tool, readOnly: readOnly === true, serial: Number(serial) || 0 }
  })
}

/** It looks and calls in one step, so that the page can't put another tool in this one's place between the two. */
export async function call(tool: MarkedTool, input: string): Promise<ToolOutcome> {
  const keys = ['name', 'description', 'inputSchema', 'readOnly', 'serial'] as const
  if (!testing || !list().some((now) => keys.every((key) => now[key] === tool[key]))) return { replaced: true }
  // Chromium would ask a part of Chrome that Electron lacks to wait for the person, and the page would crash.
  const forms = [...document.querySelectorAll('form[toolname]:not([toolautosubmit])')]
  if (forms.some((form) => form.getAttribute('toolname') === tool.name)) return { needsPress: true }
  return testing.executeTool(tool.name, input).then(
    (output) => ({ output }),
    (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
  )
}
