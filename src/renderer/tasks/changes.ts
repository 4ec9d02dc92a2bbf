import { diffArrays } from 'diff'
import type { SavedTask } from '../../shared/saved-tasks'
import { type Line, linesOf, placed } from './lines'

export interface Change<Item> {
  kind: 'added' | 'removed'
  item: Item
}

function changesIn<Item>(before: Item[], after: Item[], signature: (item: Item) => string): Change<Item>[] {
  const [old, next] = [before.values(), after.values()]
  return diffArrays(before.map(signature), after.map(signature)).flatMap(({ added, removed, count }) => {
    const take = (items: Iterator<Item>): Item[] => Array.from({ length: count }, () => items.next().value)
    const gone = added ? [] : take(old)
    const come = removed ? [] : take(next)
    if (removed) return gone.map((item): Change<Item> => ({ kind: 'removed', item }))
    return added ? come.map((item): Change<Item> => ({ kind: 'added', item })) : []
  })
}

/** The order of a step's keys depends on who saved it. */
const sorted = ({ step = {} }: Line) => Object.entries(step).toSorted(([one], [other]) => one.localeCompare(other))

/** What differs between two versions. A changed or moved step is one that is removed and one that is added. */
export function changesBetween(before: SavedTask | undefined, after: SavedTask) {
  const linesIn = (task?: SavedTask) => placed(linesOf(task?.steps ?? []))
  const headOf = (task?: SavedTask) => [task?.title ?? '', task?.description ?? ''].filter(Boolean)
  return {
    head: changesIn(headOf(before), headOf(after), String),
    parameters: changesIn(before?.parameters ?? [], after.parameters, (parameter) => JSON.stringify(parameter)),
    lines: changesIn(linesIn(before), linesIn(after), (line) => JSON.stringify([line.depth, line.mark, sorted(line)])),
  }
}
