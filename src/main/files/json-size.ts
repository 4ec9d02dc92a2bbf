import { MAX_NESTING, tooDeep } from '../../shared/json'
import { checkSize, LIMITS } from './format'

/** A list or an object that has not been closed yet. */
interface Open {
  kind: string
  members: number
  most: 'rows' | 'columns'
}

function endOfString(text: string, opening: number): number {
  let at = opening + 1
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1
  return at
}

/**
 * Refuses JSON past the limits before it is parsed, when it would take twenty times its size and hold up the app.
 * What is not valid is left to the parser.
 */
export function checkJsonSize(text: string, path: string, isLines: boolean): void {
  const open: Open[] = []
  let [lines, cells] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const mark = text[at]
    if (mark === '"') at = endOfString(text, at)
    else if (mark === '}' || mark === ']') open.pop()
    else if (mark === ',') {
      const inner = open.at(-1)
      if (inner && ++inner.members > LIMITS[inner.most]) checkSize(path, { [inner.most]: inner.members })
      cells++
    } else if (mark === '{' || mark === '[') {
      const isRow = mark === '{' && (isLines ? open.length === 0 : open.length <= 2 && open.at(-1)?.kind === '[')
      if (open.length === 0 && ++lines > LIMITS.rows) checkSize(path, { rows: lines })
      if (open.push({ kind: mark, members: 1, most: isRow ? 'columns' : 'rows' }) > MAX_NESTING) throw tooDeep(path)
      // The comma before a row has counted its first cell.
      if (isLines || !isRow) cells++
    }
    if (cells > LIMITS.cells) checkSize(path, { cells })
  }
}
