const HEADER = /^\s*(\[\[?)([^[\]]+)\]/
const ASSIGNMENT = /^([\w"'. \t-]+)=/
const LONG_QUOTES = /"""|'''/g

const keysOf = (dotted: string): string[] => dotted.split('.').map((key) => key.trim().replaceAll(/["']/g, ''))

/** The line of valid TOML that sets the key at `path`, or else the nearest key or table around it. */
export function lineOfKey(toml: string, path: readonly string[]): number {
  const rows = new Map<string, number>()
  let table: string[] = []
  let best = { line: 1, depth: 0 }
  let isInText = false
  for (const [index, line] of toml.split('\n').entries()) {
    const wasInText = isInText
    if ((line.match(LONG_QUOTES)?.length ?? 0) % 2 === 1) isInText = !isInText
    if (wasInText) continue
    const [, brackets, header] = HEADER.exec(line) ?? []
    if (header !== undefined) table = keysOf(header)
    if (brackets === '[[') {
      const row = (rows.get(table.join()) ?? -1) + 1
      rows.set(table.join(), row)
      table.push(String(row))
    }
    const [, assigned] = ASSIGNMENT.exec(line) ?? []
    const keys = assigned === undefined ? table : [...table, ...keysOf(assigned)]
    const differsAt = path.findIndex((key, depth) => key !== keys[depth])
    const depth = differsAt < 0 ? path.length : differsAt
    if (depth > best.depth) best = { line: index + 1, depth }
  }
  return best.line
}
