/** A task's steps as the editor holds them: a flat list, in which marks divide and close conditions and loops. */
import { isRecord } from '../../shared/dotted-paths'
import type { TaskParameter } from '../../shared/saved-tasks'
import { branchesOf, type TaskStep } from '../../shared/task-steps'

export type StepDraft = Record<string, unknown>

export interface Line {
  key: string
  /** Without the steps inside it. A mark has none. */
  step?: StepDraft
  mark?: 'otherwise' | 'end'
}

export interface TaskDraft {
  title: string
  description?: string
  parameters: TaskParameter[]
  lines: Line[]
}

export interface PlacedLine extends Line {
  depth: number
  /** Its index among the steps alone, as runs count. A mark has that of the step before it. */
  number: number
  /** Neither it nor a step around it is disabled. */
  isOn: boolean
  isInLoop: boolean
}

const isLoop = (step?: StepDraft): boolean => step?.action === 'forEach' || step?.action === 'forEachPage'
export const opensBlock = ({ step }: Line): boolean => step?.action === 'if' || isLoop(step)

const newLine = (line: Omit<Line, 'key'>): Line => ({ ...line, key: crypto.randomUUID() })

export function linesOf(steps: readonly TaskStep[]): Line[] {
  return steps.flatMap((step) => {
    const [inner, other] = branchesOf(step).map(([, branch]) => linesOf(branch))
    if (!inner) return [newLine({ step: { ...step } })]
    const { steps: _steps, otherwise: _otherwise, ...own }: StepDraft = { ...step }
    const second = step.action === 'if' ? [newLine({ mark: 'otherwise' }), ...(other ?? [])] : []
    return [newLine({ step: own }), ...inner, ...second, newLine({ mark: 'end' })]
  })
}

/** The steps as they are saved. `read` gives the step of one line. */
export function stepsOf(lines: readonly Line[], read = (line: Line): unknown => line.step): StepDraft[] {
  const rest = lines.values()
  function branch(): [steps: StepDraft[], closedBy?: Line['mark']] {
    const steps: StepDraft[] = []
    for (let line = rest.next().value; line; line = rest.next().value) {
      if (line.mark) return [steps, line.mark]
      const own = read(line)
      const step = isRecord(own) ? { ...own } : {}
      steps.push(step)
      if (!opensBlock(line)) continue
      const [inner, closedBy] = branch()
      const [otherwise] = closedBy === 'otherwise' ? branch() : [[]]
      Object.assign(step, { steps: inner }, otherwise.length > 0 && { otherwise })
    }
    return [steps]
  }
  return branch()[0]
}

export function placed(lines: readonly Line[]): PlacedLine[] {
  const around: Line[] = []
  let number = -1
  return lines.map((line) => {
    if (line.step) number++
    const depth = around.length - (line.mark ? 1 : 0)
    const isOn = ![...around, line].some(({ step }) => step?.disabled)
    const isInLoop = around.some(({ step }) => isLoop(step))
    if (opensBlock(line)) around.push(line)
    if (line.mark === 'end') around.pop()
    return { ...line, depth, number, isOn, isInLoop }
  })
}

/** Where the step with that key begins, and where it ends with all that is inside it. */
export function blockOf(lines: readonly Line[], key: string): [start: number, end: number] {
  const start = lines.findIndex((line) => line.key === key && line.step)
  if (start < 0) return [0, 0]
  let depth = 0
  const length = lines.slice(start).findIndex((line) => {
    depth += opensBlock(line) ? 1 : line.mark === 'end' ? -1 : 0
    return depth === 0
  })
  return [start, start + length + 1]
}

export function without(lines: readonly Line[], key: string): Line[] {
  const [start, end] = blockOf(lines, key)
  return lines.toSpliced(start, end - start)
}

/** Moves a step into the gap before the line at `gap`. A gap that touches it changes nothing. */
export function moved(lines: Line[], key: string, gap: number): Line[] {
  const [start, end] = blockOf(lines, key)
  if (start === end || gap < 0 || gap > lines.length || (gap >= start && gap <= end)) return lines
  return without(lines, key).toSpliced(gap < start ? gap : gap - (end - start), 0, ...lines.slice(start, end))
}

/** One line up or down, which also takes it into and out of conditions and loops. */
export function nudged(lines: Line[], key: string, way: 'up' | 'down'): Line[] {
  const [start, end] = blockOf(lines, key)
  return moved(lines, key, way === 'up' ? start - 1 : end + 1)
}

export function duplicated(lines: readonly Line[], key: string): Line[] {
  const [start, end] = blockOf(lines, key)
  return lines.toSpliced(end, 0, ...lines.slice(start, end).map(newLine))
}

/** Directly below that line, or else at the end. */
export function inserted(lines: readonly Line[], added: Line[], below?: string): Line[] {
  return lines.toSpliced(lines.findIndex(({ key }) => key === below) + 1 || lines.length, 0, ...added)
}

export const withStep = (draft: TaskDraft, key: string, change: (step: StepDraft) => StepDraft): TaskDraft => ({
  ...draft,
  lines: draft.lines.map((line) => (line.key === key && line.step ? { ...line, step: change(line.step) } : line)),
})
